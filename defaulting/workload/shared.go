package workload

import (
	"errors"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Object is a kind that takes the options for metadata.
type Object interface {
	PodOwner | corev1.Service | corev1.ServiceAccount | corev1.ConfigMap | corev1.Secret
}

// Selecting is a kind that selects pods by their labels.
type Selecting interface {
	PodOwner | corev1.Service
}

// Credentialed is a kind that decides which credentials pods get.
type Credentialed interface {
	PodOwner | corev1.ServiceAccount
}

// fillTypeMeta names the kind of an [Object], without which nothing recognises it once it is marshalled.
func fillTypeMeta[T any](object *T) {
	name := func(meta *metav1.TypeMeta, apiVersion, kind string) {
		fill(&meta.APIVersion, apiVersion)
		fill(&meta.Kind, kind)
	}
	switch o := any(object).(type) {
	case *appsv1.Deployment:
		name(&o.TypeMeta, "apps/v1", "Deployment")
	case *appsv1.StatefulSet:
		name(&o.TypeMeta, "apps/v1", "StatefulSet")
	case *appsv1.DaemonSet:
		name(&o.TypeMeta, "apps/v1", "DaemonSet")
	case *corev1.Service:
		name(&o.TypeMeta, "v1", "Service")
	case *corev1.ServiceAccount:
		name(&o.TypeMeta, "v1", "ServiceAccount")
	case *corev1.ConfigMap:
		name(&o.TypeMeta, "v1", "ConfigMap")
	case *corev1.Secret:
		name(&o.TypeMeta, "v1", "Secret")
	}
}

func onMeta[T Object](change func(metav1.Object)) Option[T] {
	return infallible(func(object *T) { change(any(object).(metav1.Object)) })
}

// FillName names an object that has no name.
func FillName[T Object](name string) Option[T] {
	return onMeta[T](func(meta metav1.Object) {
		if meta.GetName() == "" {
			meta.SetName(name)
		}
	})
}

// ForceName sets the name.
func ForceName[T Object](name string) Option[T] {
	return onMeta[T](func(meta metav1.Object) { meta.SetName(name) })
}

// ForceNamespace sets the namespace.
func ForceNamespace[T Object](namespace string) Option[T] {
	return onMeta[T](func(meta metav1.Object) { meta.SetNamespace(namespace) })
}

// ForceOwners replaces the owner references.
func ForceOwners[T Object](owners ...metav1.OwnerReference) Option[T] {
	owners = cloneAll(owners)
	return onMeta[T](func(meta metav1.Object) { meta.SetOwnerReferences(cloneAll(owners)) })
}

// ForceLabels sets these labels on the object itself and keeps the others.
func ForceLabels[T Object](labels map[string]string) Option[T] {
	labels = maps.Clone(labels)
	return onMeta[T](func(meta metav1.Object) { meta.SetLabels(merged(meta.GetLabels(), labels)) })
}

// ForceAnnotations sets these annotations on the object itself and keeps the others.
func ForceAnnotations[T Object](annotations map[string]string) Option[T] {
	annotations = maps.Clone(annotations)
	return onMeta[T](func(meta metav1.Object) { meta.SetAnnotations(merged(meta.GetAnnotations(), annotations)) })
}

// ForceSelector replaces the labels that select the pods; none is an error. A
// [PodOwner] keeps its matchExpressions, and its pods get the new labels in
// place of those of the previous selector.
func ForceSelector[T Selecting](labels map[string]string) Option[T] {
	if len(labels) == 0 {
		return failing[T](errors.New("the selector has no labels"))
	}
	labels = maps.Clone(labels)
	return eitherKind[T](
		infallible(func(service *corev1.Service) { service.Spec.Selector = maps.Clone(labels) }),
		infallible(func(deployment *appsv1.Deployment) { reselect(&deployment.Spec, labels) }),
	)
}

// eitherKind returns the first option if T is its kind, and else the second, for a T that is a [PodOwner].
func eitherKind[T, Other any](forOther Option[Other], forPodOwner Option[appsv1.Deployment]) Option[T] {
	if option, isOther := any(forOther).(Option[T]); isOther {
		return option
	}
	return asDeployment[T](forPodOwner)
}

func reselect(spec *appsv1.DeploymentSpec, labels map[string]string) {
	var previous metav1.LabelSelector
	if spec.Selector != nil {
		previous = *spec.Selector
	}
	kept := maps.Clone(spec.Template.Labels)
	maps.DeleteFunc(kept, func(key, _ string) bool {
		_, selected := previous.MatchLabels[key]
		return selected && !slices.ContainsFunc(previous.MatchExpressions, func(e metav1.LabelSelectorRequirement) bool {
			return e.Key == key
		})
	})
	spec.Template.Labels = merged(kept, labels)
	spec.Selector = &metav1.LabelSelector{MatchLabels: maps.Clone(labels), MatchExpressions: previous.MatchExpressions}
}

func onCredentials[T Credentialed](change func(secrets *[]corev1.LocalObjectReference, automount **bool)) Option[T] {
	return eitherKind[T](
		infallible(func(account *corev1.ServiceAccount) {
			change(&account.ImagePullSecrets, &account.AutomountServiceAccountToken)
		}),
		onPod(func(pod *corev1.PodSpec) { change(&pod.ImagePullSecrets, &pod.AutomountServiceAccountToken) }),
	)
}

// FillPullSecrets adds the image pull secrets that are not listed yet.
func FillPullSecrets[T Credentialed](secrets ...corev1.LocalObjectReference) Option[T] {
	secrets = slices.Clone(secrets)
	return onCredentials[T](func(listed *[]corev1.LocalObjectReference, _ **bool) {
		fillItems(listed, secrets, func(a, b corev1.LocalObjectReference) bool { return a == b })
	})
}

// ForcePullSecrets replaces the image pull secrets, unless none is given.
func ForcePullSecrets[T Credentialed](secrets ...corev1.LocalObjectReference) Option[T] {
	secrets = slices.Clone(secrets)
	return onCredentials[T](func(listed *[]corev1.LocalObjectReference, _ **bool) {
		replaceUnlessEmpty(listed, slices.Clone(secrets))
	})
}

// FillAutomountToken says whether pods get their ServiceAccount's token.
func FillAutomountToken[T Credentialed](automount bool) Option[T] {
	return onCredentials[T](func(_ *[]corev1.LocalObjectReference, field **bool) { fill(field, new(automount)) })
}

func replaceUnlessEmpty[T any](list *[]T, items []T) {
	if len(items) > 0 {
		*list = items
	}
}
