package workload

import (
	"fmt"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

func podOf(deployment *appsv1.Deployment) *corev1.PodSpec {
	return &deployment.Spec.Template.Spec
}

func onPod(change func(*corev1.PodSpec)) Option[appsv1.Deployment] {
	return infallible(func(deployment *appsv1.Deployment) { change(podOf(deployment)) })
}

// FillReplicas sets the replica count. A written 0 stays.
func FillReplicas(count int32) Option[appsv1.Deployment] {
	return infallible(func(deployment *appsv1.Deployment) { fill(&deployment.Spec.Replicas, new(count)) })
}

// FillRevisionHistoryLimit sets how many old ReplicaSets are kept.
func FillRevisionHistoryLimit(limit int32) Option[appsv1.Deployment] {
	return infallible(func(deployment *appsv1.Deployment) { fill(&deployment.Spec.RevisionHistoryLimit, new(limit)) })
}

// FillServiceAccount names the pods' ServiceAccount. One that is named in the
// deprecated field serviceAccount counts as set.
func FillServiceAccount(name string) Option[appsv1.Deployment] {
	return onPod(func(pod *corev1.PodSpec) {
		fill(&pod.ServiceAccountName, pod.DeprecatedServiceAccount)
		fill(&pod.ServiceAccountName, name)
	})
}

// FillPriorityClass names the pods' PriorityClass.
func FillPriorityClass(name string) Option[appsv1.Deployment] {
	return onPod(func(pod *corev1.PodSpec) { fill(&pod.PriorityClassName, name) })
}

// ForcePodLabels sets these labels on the pods and keeps the others. A label
// that contradicts the selector is an error.
func ForcePodLabels(podLabels map[string]string) Option[appsv1.Deployment] {
	wanted := labels.Set(maps.Clone(podLabels))
	return func(deployment *appsv1.Deployment) error {
		selector, err := metav1.LabelSelectorAsSelector(deployment.Spec.Selector)
		if err != nil {
			return fmt.Errorf("spec.selector: %w", err)
		}
		requirements, _ := selector.Requirements()
		for _, requirement := range requirements {
			if key := requirement.Key(); wanted.Has(key) && !requirement.Matches(wanted) {
				return fmt.Errorf("pod label %s=%s contradicts %q in spec.selector", key, wanted[key], requirement.String())
			}
		}
		deployment.Spec.Template.Labels = merged(deployment.Spec.Template.Labels, wanted)
		return nil
	}
}

// ForcePodAnnotations sets these annotations on the pods and keeps the others.
func ForcePodAnnotations(annotations map[string]string) Option[appsv1.Deployment] {
	annotations = maps.Clone(annotations)
	return infallible(func(deployment *appsv1.Deployment) {
		deployment.Spec.Template.Annotations = merged(deployment.Spec.Template.Annotations, annotations)
	})
}

// ForceVolumes puts each volume in place of the one with its name, or else adds it.
func ForceVolumes(volumes ...corev1.Volume) Option[appsv1.Deployment] {
	volumes = cloneAll(volumes)
	return onPod(func(pod *corev1.PodSpec) {
		forceItems(&pod.Volumes, volumes, func(a, b corev1.Volume) bool { return a.Name == b.Name })
	})
}
