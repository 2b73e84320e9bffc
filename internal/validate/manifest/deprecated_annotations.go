package manifest

import (
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// retiredAnnotation is one of a pod that a field has replaced.
type retiredAnnotation struct {
	deprecated, dead int
	// successor is the field's path from the spec of a pod or a container.
	successor string
}

// retiredPodAnnotations has under a key that ends in a slash those that go on with a container's name.
var retiredPodAnnotations = map[string]retiredAnnotation{
	"container.apparmor.security.beta.kubernetes.io/": {30, 0, "securityContext.appArmorProfile"},
	"container.seccomp.security.alpha.kubernetes.io/": {19, 27, "securityContext.seccompProfile"},
	"scheduler.alpha.kubernetes.io/critical-pod":      {13, 16, "priorityClassName"},
	"seccomp.security.alpha.kubernetes.io/pod":        {19, 27, "securityContext.seccompProfile"},
	"security.alpha.kubernetes.io/sysctls":            {11, 11, "securityContext.sysctls"},
	"security.alpha.kubernetes.io/unsafe-sysctls":     {11, 11, "securityContext.sysctls"},
}

// retiredAnnotations lets those pass whose successor is set too, since nothing is lost then.
func retiredAnnotations(template *tree.Node, path tree.Path, minor int) (findings []finding.Finding) {
	var containers map[string]*tree.Node
	for _, entry := range template.Get("metadata", "annotations").Entries() {
		key, name := entry.Key, ""
		if strings.HasPrefix(key, "container.") {
			nameStart := strings.Index(key, "/") + 1
			key, name = key[:nameStart], key[nameStart:]
		}
		old, isRetired := retiredPodAnnotations[key]
		if !isRetired || !entry.IsSet() {
			continue
		}
		if containers == nil {
			containers = containersByName(template)
		}
		successor := tree.ParsePath(old.successor)
		if template.Get("spec").At(successor).IsSet() || containers[name].At(successor).IsSet() {
			continue
		}
		end := retirement{old.deprecated, old.dead, "use " + old.successor}
		at := path.Child("metadata", "annotations", entry.Key)
		findings = append(findings, end.report(at, "the annotation "+entry.Key, isIgnored, minor)...)
	}
	return findings
}

var containerPlaces = placesOf("spec.initContainers[*]", "spec.containers[*]", "spec.ephemeralContainers[*]")

func containersByName(template *tree.Node) map[string]*tree.Node {
	containers := map[string]*tree.Node{}
	for _, container := range containerPlaces.find(template, nil) {
		containers[container.Get("name").Str()] = container.Node
	}
	return containers
}
