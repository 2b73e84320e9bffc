package relate

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/trellis/trellis/defaulting/ha"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/relate/quota"
)

const enforceLabel = "pod-security.kubernetes.io/enforce"

// podEnvironment is what a Namespace, a LimitRange or a ServiceAccount lays down for pods.
type podEnvironment struct {
	// labels are a Namespace's.
	labels labelList
	// enforce is a Namespace's Pod Security level.
	enforce string
	// ha holds a Namespace's annotations for the HA webhook, and haConsidered says that it turns the webhook on.
	ha           ha.Namespace
	haConsidered bool
	// injectsSidecar says that a Namespace asks a service mesh for a sidecar in each pod.
	injectsSidecar bool
	// automount is a ServiceAccount's automountServiceAccountToken.
	automount *bool
	// defaultRequests are the resources that a LimitRange fills in.
	defaultRequests []string
}

func readNamespace(root *tree.Node) *podEnvironment {
	ownLabels := stringMap(root.Get("metadata", "labels"), "")
	annotations := stringMap(root.Get("metadata", "annotations"), "")
	settings, considered := ha.ParseNamespace(ownLabels, annotations)
	return &podEnvironment{
		labels:         newLabelList(ownLabels),
		enforce:        ownLabels[enforceLabel],
		ha:             settings,
		haConsidered:   considered,
		injectsSidecar: asksForSidecar(ownLabels) || asksForSidecar(annotations),
	}
}

// asksForSidecar knows the switches of the common service meshes, on a pod or on its Namespace.
func asksForSidecar(metadata map[string]string) bool {
	for _, key := range [...]string{
		"sidecar.istio.io/inject", "inject.istio.io/templates", "istio-injection", "istio.io/rev",
		"linkerd.io/inject", "consul.hashicorp.com/connect-inject", "kuma.io/sidecar-injection", "dapr.io/enabled",
	} {
		if value, found := metadata[key]; found && value != "false" && value != "disabled" {
			return true
		}
	}
	return false
}

func suppliedRequests(limits *corev1.LimitRange) []string {
	var names []string
	for _, name := range quota.ReadRange(limits).DefaultRequests() {
		names = append(names, string(name))
	}
	return names
}
