package relate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"github.com/trellis/trellis/defaulting/workload"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/relate/quota"
	"github.com/trellis/trellis/internal/validate/decode"
)

// podSummary describes the pods of an object.
type podSummary struct {
	labels labelList
	// unknownLabels are the keys of the labels whose values are unknown.
	unknownLabels []string
	account       string
	ports         []declaredPort
	// mentioned are the other numbers in its arguments, variables and probes that may be ports.
	mentioned  []uint16
	claims     []string
	references []reference
	resources  quota.Pod

	// count is the number of pods of a kind that is not scaled. It is valid if hasCount is set.
	count    int32
	hasCount bool
	// guessed marks a custom resource without a template, whose operator is taken to make pods with these labels.
	guessed     bool
	longRunning bool
	// shortLived says that the pods are deleted when they have finished.
	shortLived bool
	// hasOwner says that a Pod names its controller.
	hasOwner      bool
	holdsHostPort bool
	// getsSidecar says that the template asks for a sidecar that is added on admission.
	getsSidecar bool
}

type declaredPort struct {
	// name may be empty.
	name     string
	number   int32
	protocol corev1.Protocol
}

// reference is a pod's use of a ConfigMap or a Secret.
type reference struct {
	kind, name string
	// path leads there from the pod's spec, spelt as [tree.ParsePath] reads it.
	path string
}

// HasPod reports whether the object has a pod template.
func (s *Summary) HasPod() bool {
	return s.pod != nil && !s.pod.guessed
}

// hasPartialPod reports whether the object has a template that something else completes.
func (s *Summary) hasPartialPod() bool {
	return s.HasPod() && s.traits.Count() == kinds.Partial
}

// readPods fills in the pod and the scale, where the object has them.
func (s *Summary) readPods(root *tree.Node, typed runtime.Object) {
	parts := workloadParts(root, typed, s.traits.Pods)
	if parts.Template == nil {
		if typed == nil && s.autoscaler == nil && root.Get("spec", "replicas").Is(tree.Int) {
			s.pod = guessPods(root)
		}
		return
	}
	pod := readTemplate(parts.Template)
	s.pod = pod
	isTest := isHelmTest(root)
	restartPolicy := cmp.Or(parts.Template.Spec.RestartPolicy, corev1.RestartPolicyAlways)
	pod.longRunning = !isTest && restartPolicy == corev1.RestartPolicyAlways
	pod.shortLived = isTest || isCleanedUp(root, s.traits.Pods.Template)
	switch s.traits.Count() {
	case kinds.Single:
		pod.hasOwner = root.Get("metadata", "ownerReferences").IsSet()
		pod.count = 1
		pod.hasCount = pod.longRunning
	case kinds.Replicated:
		pod.count = ptr.Deref(int32At(root.Get("spec", "replicas")), 1)
		pod.hasCount = true
	case kinds.UntilDone:
		pod.longRunning = false
	case kinds.Scaled:
		if !isTest {
			s.scale = s.readScale(parts)
		}
	}
}

// workloadParts returns no template unless the object has one with a spec.
func workloadParts(root *tree.Node, typed runtime.Object, pods *kinds.Pods) kinds.Workload {
	if pods == nil || !root.At(pods.Template).Get("spec").Is(tree.Map) {
		return kinds.Workload{}
	}
	if pods.Typed != nil {
		return pods.Typed(typed)
	}
	// What cannot be decoded in a custom resource is for its CRD, or for TemplateFaults, to report.
	parts := kinds.Workload{Template: &corev1.PodTemplateSpec{}, Replicas: int32At(root.Get("spec", "replicas"))}
	decode.Into(root.At(pods.Template), parts.Template)
	if selector := root.Get("spec", "selector"); selector != nil {
		decode.Into(selector, &parts.Selector)
	}
	return parts
}

func readTemplate(template *corev1.PodTemplateSpec) *podSummary {
	spec := &template.Spec
	pod := &podSummary{
		labels:      newLabelList(template.Labels),
		account:     cmp.Or(spec.ServiceAccountName, spec.DeprecatedServiceAccount, "default"),
		getsSidecar: asksForSidecar(template.Labels) || asksForSidecar(template.Annotations),
	}
	for i := range spec.InitContainers {
		container := &spec.InitContainers[i]
		if ptr.Deref(container.RestartPolicy, "") == corev1.ContainerRestartPolicyAlways {
			pod.addPorts(container)
		}
	}
	for i := range spec.Containers {
		pod.addPorts(&spec.Containers[i])
	}
	pod.holdsHostPort = pod.holdsHostPort || spec.HostNetwork && len(pod.ports) > 0
	for i := range spec.Volumes {
		if claim := spec.Volumes[i].PersistentVolumeClaim; claim != nil {
			pod.claims = append(pod.claims, claim.ClaimName)
		}
	}
	for _, used := range workload.References(spec) {
		pod.references = append(pod.references, reference{used.Kind, used.Name, used.Path.String()})
	}
	return pod
}

func isHelmTest(root *tree.Node) bool {
	for hook := range strings.SplitSeq(root.Get("metadata", "annotations", "helm.sh/hook").Str(), ",") {
		if strings.HasPrefix(strings.TrimSpace(hook), "test") {
			return true
		}
	}
	return false
}

// isCleanedUp reports whether Kubernetes, Helm or Argo CD deletes a Job that has finished.
func isCleanedUp(root *tree.Node, template tree.Path) bool {
	if len(template) == 0 {
		return false
	}
	annotations := root.Get("metadata", "annotations")
	kept := int32At(root.Get("spec", "successfulJobsHistoryLimit"))
	return root.At(template[:len(template)-1]).Get("ttlSecondsAfterFinished").IsSet() ||
		kept != nil && *kept == 0 ||
		strings.Contains(annotations.Get("helm.sh/hook-delete-policy").Str(), "hook-succeeded") ||
		strings.Contains(annotations.Get("argocd.argoproj.io/hook-delete-policy").Str(), "HookSucceeded")
}

// guessPods takes the pods of a custom resource to carry its labels, and those that operators commonly give them.
func guessPods(root *tree.Node) *podSummary {
	podLabels := map[string]string{}
	for _, written := range [...]*tree.Node{
		root.Get("metadata", "labels"),
		root.Get("spec", "podMetadata", "labels"),
		root.Get("spec", "template", "metadata", "labels"),
		root.Get("spec", "selector", "matchLabels"),
	} {
		maps.Copy(podLabels, stringMap(written, ""))
	}
	return &podSummary{labels: newLabelList(podLabels), guessed: true}
}

// TemplateFaults returns the values of the wrong type in a custom resource's pod template. They hide what they hold
// from the rules, so they must be reported even without a CRD.
func (s *Summary) TemplateFaults(root *tree.Node) []finding.Finding {
	if !s.HasPod() {
		return nil
	}
	template := s.traits.Pods.Template
	var faults []finding.Finding
	for _, fault := range decode.Into(root.At(template), &corev1.PodTemplateSpec{}) {
		if fault.Rule == finding.WrongType {
			fault.Path = slices.Concat(template, fault.Path)
			fault.Fix = ""
			fault.Edits = nil
			faults = append(faults, fault)
		}
	}
	return faults
}
