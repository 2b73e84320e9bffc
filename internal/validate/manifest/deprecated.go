package manifest

import (
	"fmt"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/decode"
)

// retirement is the end of a field that the API server goes on accepting.
type retirement struct {
	// deprecated and dead are the first releases in which it is deprecated and in which it does not work, or 0.
	deprecated, dead int
	advice           string
}

const useCSI = "move the data to a volume of a CSI driver"

// retiredVolumes has the types of a pod's volume and of a PersistentVolume. Those that a CSI driver serves in place of
// the built-in one still work, and are not among them.
var retiredVolumes = map[string]retirement{
	"cephfs":               {28, 31, useCSI},
	"flocker":              {22, 25, useCSI},
	"gitRepo":              {11, 33, "clone the repository into an emptyDir from an init container"},
	"glusterfs":            {25, 26, useCSI},
	"photonPersistentDisk": {11, 16, useCSI},
	"quobyte":              {22, 25, useCSI},
	"rbd":                  {28, 31, useCSI},
	"scaleIO":              {16, 22, useCSI},
	"storageos":            {22, 25, useCSI},
}

// retiredField is one that has a fixed place in a kind of the core group.
type retiredField struct {
	retirement
	path tree.Path
	// value, if set, is the only one that is meant.
	value string
}

var retiredFields = map[string][]retiredField{
	"PersistentVolume": {{
		path:       tree.Keys("metadata", "annotations", "volume.beta.kubernetes.io/mount-options"),
		retirement: retirement{deprecated: 31, advice: "use spec.mountOptions"},
	}},
	"Service": {{
		path:       tree.Keys("spec", "externalIPs"),
		retirement: retirement{deprecated: 36, advice: "use a Service of type LoadBalancer or NodePort, or a Gateway"},
	}, {
		path: tree.Keys("spec", "trafficDistribution"), value: "PreferClose",
		retirement: retirement{deprecated: 35, advice: "use PreferSameZone, which means the same"},
	}},
	"ServiceAccount": {{
		path:       tree.Keys("metadata", "annotations", "kubernetes.io/enforce-mountable-secrets"),
		retirement: retirement{deprecated: 32, advice: "keep the Secrets apart in namespaces of their own"},
	}},
}

// retired reports the fields that the release accepts, although they are deprecated or no longer work.
func retired(root *tree.Node, kind *kinds.Kind, minor int) (findings []finding.Finding) {
	checkVolume := func(path tree.Path, volume *tree.Node) {
		for _, source := range volume.Entries() {
			if end, isRetired := retiredVolumes[source.Key]; isRetired && source.IsSet() {
				findings = append(findings, end.report(path.Child(source.Key), "the volume type "+source.Key, minor)...)
			}
		}
	}
	if traits := kinds.TraitsOf(kind.Group(), kind.Name); traits != nil && traits.Pods != nil {
		path := traits.Pods.Template.Child("spec", "volumes")
		for i, volume := range root.At(path).Items() {
			checkVolume(path.Item(i), &volume)
		}
	}
	if kind.Name == "PersistentVolume" {
		checkVolume(tree.Keys("spec"), root.Get("spec"))
	}
	for _, field := range retiredFields[kind.Name] {
		written := root.At(field.path)
		subject := decode.Subject(field.path)
		if field.value != "" {
			subject = "this value of " + subject
		}
		isEmpty := !written.IsSet() || written.Is(tree.List) && len(written.Items()) == 0
		if !isEmpty && (field.value == "" || field.value == written.Str()) {
			findings = append(findings, field.report(field.path, subject, minor)...)
		}
	}
	return findings
}

func (r retirement) report(path tree.Path, subject string, minor int) []finding.Finding {
	found := finding.Finding{Path: path, Help: r.advice}
	switch {
	case r.dead != 0 && r.dead <= minor:
		found.Rule = finding.RemovedFeature
		found.Message = fmt.Sprintf("%s has not worked since Kubernetes 1.%d, so a pod that uses it does not start",
			subject, r.dead)
	case r.deprecated <= minor:
		found.Rule = finding.DeprecatedField
		found.Message = fmt.Sprintf("%s is deprecated since Kubernetes 1.%d", subject, r.deprecated)
	default:
		return nil
	}
	return []finding.Finding{found}
}
