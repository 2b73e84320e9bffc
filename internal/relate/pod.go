package relate

import (
	"cmp"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"github.com/trellis/trellis/defaulting/workload"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/decode"
)

// pod is the summary of a pod template, and of what has been linked to it.
type pod struct {
	path   tree.Path
	labels labels.Set
	// count is the number of pods of a kind without a scale, and nil when the cluster decides it.
	count *int32
	// partial marks a template that something else completes.
	partial bool
	// operated marks a custom resource whose operator makes pods that are not in the input.
	operated    bool
	longRunning bool
	// passing says that the pods are deleted when they have finished, and owned that a Pod names its controller.
	passing, owned bool
	// injected says that the template asks for a sidecar that is added on admission.
	injected   bool
	account    string
	namedPorts []namedPort
	claims     []string
	references []workload.Reference

	budgets, services, networkPolicies []link
	// nearBudget describes a budget that selects nothing and nearly selects this.
	nearBudget string
	// mayHaveBudget says that a budget selects it or not, depending on a label that is unknown.
	mayHaveBudget bool
}

type namedPort struct {
	name     string
	protocol corev1.Protocol
}

func templateOf(root *tree.Node, typed runtime.Object, group, kind string) (*corev1.PodTemplateSpec, tree.Path) {
	usual := tree.Keys("spec", "template")
	switch typed := typed.(type) {
	case *corev1.Pod:
		return &corev1.PodTemplateSpec{ObjectMeta: typed.ObjectMeta, Spec: typed.Spec}, nil
	case *corev1.ReplicationController:
		return typed.Spec.Template, usual
	case *appsv1.Deployment:
		return &typed.Spec.Template, usual
	case *appsv1.StatefulSet:
		return &typed.Spec.Template, usual
	case *appsv1.DaemonSet:
		return &typed.Spec.Template, usual
	case *appsv1.ReplicaSet:
		return &typed.Spec.Template, usual
	case *batchv1.Job:
		return &typed.Spec.Template, usual
	case *batchv1.CronJob:
		return &typed.Spec.JobTemplate.Spec.Template, tree.Keys("spec", "jobTemplate", "spec", "template")
	}
	path := customTemplatePath(group, kind)
	if path == nil {
		return nil, nil
	}
	template := &corev1.PodTemplateSpec{}
	if node := root.At(path); node != nil {
		decode.Into(node, template) // The structure of a custom resource is for its CRD to judge.
	}
	return template, path
}

func customTemplatePath(group, kind string) tree.Path {
	switch group + "/" + kind {
	case "argoproj.io/Rollout":
		return tree.Keys("spec", "template")
	case "pkg.crossplane.io/DeploymentRuntimeConfig":
		return tree.Keys("spec", "deploymentTemplate", "spec", "template")
	}
	return nil
}

func (o *Object) readPod(root *tree.Node, typed runtime.Object, group string) {
	template, path := templateOf(root, typed, group, o.id.Kind)
	if template == nil || !root.At(path).Get("spec").Is(tree.Map) {
		if typed == nil && o.autoscaler == nil && root.Get("spec", "replicas").Is(tree.Int) {
			o.readOperated(root)
		}
		return
	}
	spec := &template.Spec
	p := &pod{
		path:       path,
		labels:     template.Labels,
		account:    cmp.Or(spec.ServiceAccountName, spec.DeprecatedServiceAccount, "default"),
		references: workload.References(spec),
		injected:   asksForSidecar(template.Labels) || asksForSidecar(template.Annotations),
	}
	o.pod = p
	for i := range spec.InitContainers {
		if sidecar := &spec.InitContainers[i]; ptr.Deref(sidecar.RestartPolicy, "") == corev1.ContainerRestartPolicyAlways {
			p.addPorts(sidecar)
		}
	}
	for i := range spec.Containers {
		p.addPorts(&spec.Containers[i])
	}
	for i := range spec.Volumes {
		if claim := spec.Volumes[i].PersistentVolumeClaim; claim != nil {
			p.claims = append(p.claims, claim.ClaimName)
		}
	}

	isTest := slices.ContainsFunc(strings.Split(root.Get("metadata", "annotations", "helm.sh/hook").Str(), ","), func(hook string) bool {
		return strings.HasPrefix(strings.TrimSpace(hook), "test")
	})
	p.longRunning = !isTest && cmp.Or(spec.RestartPolicy, corev1.RestartPolicyAlways) == corev1.RestartPolicyAlways
	p.passing = isTest || isCleanedUp(root, path)
	switch o.id.Kind {
	case "Pod":
		p.owned = root.Get("metadata", "ownerReferences").IsSet()
		if p.longRunning {
			p.count = new(int32(1))
		}
	case "ReplicaSet", "ReplicationController":
		p.count = new(ptr.Deref(count(root.Get("spec", "replicas")), 1))
	case "Job", "CronJob":
		p.longRunning = false
	case "DeploymentRuntimeConfig":
		p.partial = true
	case "Deployment", "StatefulSet", "Rollout":
		if !isTest {
			o.readScale(root, typed, spec)
		}
	}
}

// isCleanedUp reports whether Kubernetes, Helm or Argo CD deletes a Job that has finished.
func isCleanedUp(root *tree.Node, template tree.Path) bool {
	if len(template) == 0 {
		return false
	}
	annotations := root.Get("metadata", "annotations")
	kept := count(root.Get("spec", "successfulJobsHistoryLimit"))
	return root.At(template[:len(template)-1]).Get("ttlSecondsAfterFinished").IsSet() || kept != nil && *kept == 0 ||
		strings.Contains(annotations.Get("helm.sh/hook-delete-policy").Str(), "hook-succeeded") ||
		strings.Contains(annotations.Get("argocd.argoproj.io/hook-delete-policy").Str(), "HookSucceeded")
}

func (p *pod) addPorts(container *corev1.Container) {
	for _, port := range container.Ports {
		if port.Name != "" {
			p.namedPorts = append(p.namedPorts, namedPort{port.Name, cmp.Or(port.Protocol, corev1.ProtocolTCP)})
		}
	}
}

// TemplateFaults returns the values of the wrong type in a custom resource's pod template. They hide what they hold
// from the rules, so they must be reported even without a CRD.
func (o *Object) TemplateFaults(root *tree.Node) []finding.Finding {
	if !o.HasPod() {
		return nil
	}
	faults := slices.DeleteFunc(decode.Into(root.At(o.pod.path), &corev1.PodTemplateSpec{}), func(f finding.Finding) bool {
		return f.Rule != finding.WrongType
	})
	for i := range faults {
		faults[i].Path, faults[i].Fix, faults[i].Edits = slices.Concat(o.pod.path, faults[i].Path), "", nil
	}
	return faults
}

// readOperated guesses that the pods of a custom resource with a replica count carry its labels.
func (o *Object) readOperated(root *tree.Node) {
	podLabels := labels.Set(stringMap(root.Get("metadata", "labels"), ""))
	for _, path := range [][]string{{"podMetadata", "labels"}, {"template", "metadata", "labels"}, {"selector", "matchLabels"}} {
		podLabels = labels.Merge(podLabels, stringMap(root.Get("spec").Get(path...), ""))
	}
	o.pod = &pod{labels: podLabels, operated: true}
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
