package peers

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// condition narrows a rule that finds more than the other tool's check.
type condition func(Waivers, finding.Finding) bool

// under holds for a finding at or below one of the fields.
func under(keys ...string) condition {
	return func(_ Waivers, f finding.Finding) bool {
		return slices.ContainsFunc(f.Path, func(step tree.Step) bool { return slices.Contains(keys, step.Key) })
	}
}

var isBackend = under("backend", "defaultBackend")

// valued holds for a finding at one of the values.
func valued(values ...string) condition {
	return func(w Waivers, f finding.Finding) bool { return slices.Contains(values, w.root.At(f.Path).Str()) }
}

// lacksRequest holds if the finding is about the resource alone, or if the check of the other one is off too.
func lacksRequest(resource, otherCheck string) condition {
	return func(w Waivers, f finding.Finding) bool {
		_, isOtherOff := w.checks[otherCheck]
		return isOtherOff || strings.HasSuffix(f.Message, "has no "+resource+" request")
	}
}

// blocksBy holds for a budget that the bound's value makes block. A finding about pods without a scale has advice of
// its own.
func blocksBy(bound string) condition {
	return func(w Waivers, f finding.Finding) bool { return f.Help == "" && w.root.Get("spec", bound).IsSet() }
}

func hasNoBound(w Waivers, _ finding.Finding) bool {
	return !w.root.Get("spec", "minAvailable").IsSet() && !w.root.Get("spec", "maxUnavailable").IsSet()
}

func isNotRolling(w Waivers, _ finding.Finding) bool {
	return w.root.Get("spec", "strategy", "type").Str() == "Recreate"
}

func isPortOfSSH(w Waivers, f finding.Finding) bool {
	port, _ := w.root.At(f.Path).Int()
	return port == 22
}

func isRootGroup(w Waivers, f finding.Finding) bool {
	group := w.root.At(f.Path)
	if !group.IsSet() {
		group = w.pod.Get("securityContext", "runAsGroup")
	}
	id, isSet := group.Int()
	return under("runAsGroup")(w, f) && isSet && id == 0
}

func addsOnlyNetRaw(w Waivers, f finding.Finding) bool {
	return under("add")(w, f) && strings.HasSuffix(f.Message, " adds NET_RAW")
}

func isKernelNamespaceSysctl(w Waivers, f finding.Finding) bool {
	return slices.ContainsFunc([]string{"kernel.msg", "kernel.sem", "kernel.shm", "fs.mqueue.", "net."},
		func(prefix string) bool { return strings.HasPrefix(w.root.At(f.Path).Str(), prefix) })
}

func isNamedSecret(w Waivers, f finding.Finding) bool {
	return strings.Contains(strings.ToLower(holder(w, f).Get("name").Str()), "secret")
}

func isDockerSocket(w Waivers, f finding.Finding) bool {
	return strings.HasSuffix(w.root.At(f.Path).Get("path").Str(), "docker.sock")
}

func isSystemFolder(w Waivers, f finding.Finding) bool {
	folders := []string{"/", "/boot", "/dev", "/etc", "/lib", "/proc", "/sys", "/usr"}
	return slices.Contains(folders, w.root.At(f.Path).Get("path").Str())
}

func isMountedWritable(w Waivers, f finding.Finding) bool {
	return w.writable()[holder(w, f).Get("name").Str()]
}

// writableMounts returns the names of the volumes that some container may write to.
func writableMounts(pod *tree.Node) map[string]bool {
	names := map[string]bool{}
	for _, list := range []string{"initContainers", "containers", "ephemeralContainers"} {
		for _, container := range pod.Get(list).Items() {
			for _, mount := range container.Get("volumeMounts").Items() {
				if !mount.Get("readOnly").True() {
					names[mount.Get("name").Str()] = true
				}
			}
		}
	}
	return names
}

// holder returns what has the finding's field.
func holder(w Waivers, f finding.Finding) *tree.Node {
	return w.root.At(f.Path[:max(len(f.Path)-1, 0)])
}
