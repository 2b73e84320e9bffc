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
	// deprecated and dead are the first releases in which it is deprecated and in which it does not work.
	// Without the first it is deprecated in every supported release, and without the second it still works.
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

// retiredField is one that has a fixed place in its kind.
type retiredField struct {
	retirement
	path tree.Path
	// value, if set, is the only one that is meant.
	value string
	// isNeeded, if set, tells the objects that have a reason to keep it.
	isNeeded func(root *tree.Node) bool
}

const betaIngressClass = "kubernetes.io/ingress.class"

var betaStorageClass = retiredField{
	path:       annotation("volume.beta.kubernetes.io/storage-class"),
	retirement: retirement{deprecated: 8, advice: "use spec.storageClassName"},
}

func annotation(key string) tree.Path {
	return tree.Keys("metadata", "annotations", key)
}

// needsIngressClassAnnotation allows for Google's controller, which reads nothing else.
func needsIngressClassAnnotation(root *tree.Node) bool {
	class := root.At(annotation(betaIngressClass)).Str()
	return class == "gce" || class == "gce-internal" || root.Get("spec", "ingressClassName").IsSet()
}

var retiredFields = map[string][]retiredField{
	"EndpointSlice": {{
		path: tree.Keys("addressType"), value: "FQDN",
		retirement: retirement{advice: "list addresses, or use a Service of type ExternalName"},
	}},
	"Ingress": {{
		path: annotation(betaIngressClass), isNeeded: needsIngressClassAnnotation,
		retirement: retirement{deprecated: 18, advice: "use spec.ingressClassName"},
	}},
	"Node": {{
		path:       tree.Keys("spec", "externalID"),
		retirement: retirement{advice: "remove it"},
	}},
	"PersistentVolume": {betaStorageClass, {
		path:       annotation("volume.beta.kubernetes.io/mount-options"),
		retirement: retirement{deprecated: 31, advice: "use spec.mountOptions"},
	}, {
		path: tree.Keys("spec", "persistentVolumeReclaimPolicy"), value: "Recycle",
		retirement: retirement{advice: "use Retain, or let a StorageClass provision volumes"},
	}},
	"PersistentVolumeClaim": {betaStorageClass},
	"Service": {{
		path:       annotation("service.kubernetes.io/topology-aware-hints"),
		retirement: retirement{deprecated: 27, advice: "use spec.trafficDistribution"},
	}, {
		path:       tree.Keys("spec", "externalIPs"),
		retirement: retirement{deprecated: 36, advice: "use a Service of type LoadBalancer or NodePort, or a Gateway"},
	}, {
		path: tree.Keys("spec", "trafficDistribution"), value: "PreferClose",
		retirement: retirement{deprecated: 35, advice: "use PreferSameZone, which means the same"},
	}},
	"ServiceAccount": {{
		path:       annotation("kubernetes.io/enforce-mountable-secrets"),
		retirement: retirement{deprecated: 32, advice: "keep the Secrets apart in namespaces of their own"},
	}},
}

// retired reports the fields that the release accepts, although they are deprecated or no longer work.
func retired(root *tree.Node, kind *kinds.Kind, minor int) (findings []finding.Finding) {
	checkVolume := func(path tree.Path, volume *tree.Node) {
		for _, source := range volume.Entries() {
			if end, isRetired := retiredVolumes[source.Key]; isRetired && source.IsSet() {
				subject := "the volume type " + source.Key
				findings = append(findings, end.report(path.Child(source.Key), subject, failsPod, minor)...)
			}
		}
	}
	if traits := kinds.TraitsOf(kind.Group(), kind.Name); traits != nil && traits.Pods != nil {
		path := traits.Pods.Template.Child("spec", "volumes")
		for i, volume := range root.At(path).Items() {
			checkVolume(path.Item(i), &volume)
		}
		template := traits.Pods.Template
		findings = append(findings, retiredAnnotations(root.At(template), template, minor)...)
		findings = append(findings, retiredLabels(root.At(template), template, podLabelPlaces, minor)...)
		findings = append(findings, looseAddresses(root.At(template), template, podAddressPlaces, minor)...)
	}
	findings = append(findings, retiredLabels(root, nil, labelPlaces[kind.Name], minor)...)
	findings = append(findings, looseAddresses(root, nil, addressPlaces[kind.Name], minor)...)
	if kind.Name == "PersistentVolume" {
		checkVolume(tree.Keys("spec"), root.Get("spec"))
	}
	for _, field := range retiredFields[kind.Name] {
		written := root.At(field.path)
		isEmpty := !written.IsSet() || written.Is(tree.List) && len(written.Items()) == 0
		if isEmpty || field.value != "" && field.value != written.Str() || field.isNeeded != nil && field.isNeeded(root) {
			continue
		}
		subject := decode.Subject(field.path)
		if field.value != "" {
			subject = "this value of " + subject
		}
		findings = append(findings, field.report(field.path, subject, isIgnored, minor)...)
	}
	return findings
}

// What comes of a field that no longer works.
const (
	failsPod  = "a pod that uses it does not start"
	isIgnored = "it is ignored"
)

func (r retirement) report(path tree.Path, subject, consequence string, minor int) []finding.Finding {
	found := finding.Finding{Path: path, Help: r.advice}
	switch {
	case r.dead != 0 && r.dead <= minor:
		found.Rule = finding.RemovedFeature
		found.Message = fmt.Sprintf("%s has not worked since Kubernetes 1.%d, so %s", subject, r.dead, consequence)
	case r.deprecated == 0:
		found.Rule = finding.DeprecatedField
		found.Message = subject + " is deprecated"
	case r.deprecated <= minor:
		found.Rule = finding.DeprecatedField
		found.Message = fmt.Sprintf("%s is deprecated since Kubernetes 1.%d", subject, r.deprecated)
	default:
		return nil
	}
	return []finding.Finding{found}
}
