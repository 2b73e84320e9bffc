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
	appsv1.Deployment | corev1.Service | corev1.ServiceAccount | corev1.ConfigMap | corev1.Secret
}

// Selecting is a kind that selects pods by their labels.
type Selecting interface {
	appsv1.Deployment | corev1.Service
}

// Credentialed is a kind that decides which credentials pods get.
type Credentialed interface {
	appsv1.Deployment | corev1.ServiceAccount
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
// Deployment keeps its matchExpressions, and its pods get the new labels in
// place of those of the previous selector.
func ForceSelector[T Selecting](labels map[string]string) Option[T] {
	if len(labels) == 0 {
		return failing[T](errors.New("the selector has no labels"))
	}
	labels = maps.Clone(labels)
	return infallible(func(object *T) {
		switch o := any(object).(type) {
		case *corev1.Service:
			o.Spec.Selector = maps.Clone(labels)
		case *appsv1.Deployment:
			reselect(&o.Spec, labels)
		}
	})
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

func credentials[T Credentialed](object *T) (pullSecrets *[]corev1.LocalObjectReference, automount **bool) {
	if account, isAccount := any(object).(*corev1.ServiceAccount); isAccount {
		return &account.ImagePullSecrets, &account.AutomountServiceAccountToken
	}
	pod := podOf(any(object).(*appsv1.Deployment))
	return &pod.ImagePullSecrets, &pod.AutomountServiceAccountToken
}

// FillPullSecrets adds the image pull secrets that are not listed yet.
func FillPullSecrets[T Credentialed](secrets ...corev1.LocalObjectReference) Option[T] {
	secrets = slices.Clone(secrets)
	return infallible(func(object *T) {
		listed, _ := credentials(object)
		fillItems(listed, secrets, func(a, b corev1.LocalObjectReference) bool { return a == b })
	})
}

// ForcePullSecrets replaces the image pull secrets, unless none is given.
func ForcePullSecrets[T Credentialed](secrets ...corev1.LocalObjectReference) Option[T] {
	secrets = slices.Clone(secrets)
	return infallible(func(object *T) {
		listed, _ := credentials(object)
		replaceUnlessEmpty(listed, slices.Clone(secrets))
	})
}

// FillAutomountToken says whether pods get their ServiceAccount's token.
func FillAutomountToken[T Credentialed](automount bool) Option[T] {
	return infallible(func(object *T) {
		_, field := credentials(object)
		fill(field, new(automount))
	})
}

func replaceUnlessEmpty[T any](list *[]T, items []T) {
	if len(items) > 0 {
		*list = items
	}
}
