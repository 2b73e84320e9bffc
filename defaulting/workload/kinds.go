package workload

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/trellis/trellis/defaulting/ha"
)

// PodOwner is a kind that keeps pods running from a template.
type PodOwner interface {
	appsv1.Deployment | appsv1.StatefulSet | appsv1.DaemonSet
}

// For runs options for a Deployment, your own among them, on a StatefulSet or a
// DaemonSet. They see its metadata, selector, pod template, replicas,
// revisionHistoryLimit and minReadySeconds.
//
// To set what the kind does not have is an error: any other field of a
// Deployment, a DaemonSet's replicas or HA type, or a volume with the name of
// one of a StatefulSet's volumeClaimTemplates.
func For[T PodOwner](options ...Option[appsv1.Deployment]) Option[T] {
	return asDeployment[T](all(options...))
}

// asDeployment is [For] where the compiler cannot tell that T is a [PodOwner].
func asDeployment[T any](option Option[appsv1.Deployment]) Option[T] {
	return func(object *T) error {
		switch o := any(object).(type) {
		case *appsv1.StatefulSet:
			return onStatefulSet(o, option)
		case *appsv1.DaemonSet:
			return onDaemonSet(o, option)
		default:
			return option(o.(*appsv1.Deployment))
		}
	}
}

func onStatefulSet(set *appsv1.StatefulSet, option Option[appsv1.Deployment]) error {
	before := cloneAll(set.Spec.Template.Spec.Volumes)
	spec := &set.Spec
	err := commonFields{
		&set.ObjectMeta, &spec.Selector, &spec.Template, &spec.Replicas, &spec.RevisionHistoryLimit, &spec.MinReadySeconds,
	}.change(option)
	if err != nil {
		return err
	}
	for _, claim := range spec.VolumeClaimTemplates {
		hasName := func(volume corev1.Volume) bool { return volume.Name == claim.Name }
		if slices.ContainsFunc(spec.Template.Spec.Volumes, hasName) && !slices.ContainsFunc(before, hasName) {
			return fmt.Errorf("the volume %q would be replaced by the StatefulSet's claim of that name", claim.Name)
		}
	}
	return nil
}

func onDaemonSet(set *appsv1.DaemonSet, option Option[appsv1.Deployment]) error {
	haType := set.Labels[ha.LabelType]
	var replicas *int32
	spec := &set.Spec
	err := commonFields{
		&set.ObjectMeta, &spec.Selector, &spec.Template, &replicas, &spec.RevisionHistoryLimit, &spec.MinReadySeconds,
	}.change(option)
	switch {
	case err != nil:
		return err
	case replicas != nil:
		return errors.New("a DaemonSet has no replicas")
	case set.Labels[ha.LabelType] != haType && set.Labels[ha.LabelType] != "":
		return errors.New("a DaemonSet has no HA type: Gardener's webhook leaves it alone")
	}
	return nil
}

// commonFields points at the fields that a kind has in common with a Deployment.
type commonFields struct {
	meta                   *metav1.ObjectMeta
	selector               **metav1.LabelSelector
	template               *corev1.PodTemplateSpec
	replicas, historyLimit **int32
	minReadySeconds        *int32
}

// change lends the fields to an empty Deployment, runs the option on that and takes them back.
func (c commonFields) change(option Option[appsv1.Deployment]) error {
	var standIn appsv1.Deployment
	c.swapWith(&standIn)
	err := option(&standIn)
	c.swapWith(&standIn)
	if err == nil && !reflect.ValueOf(standIn).IsZero() {
		return errors.New("an option sets a field that only a Deployment has, such as spec.strategy")
	}
	return err
}

func (c commonFields) swapWith(deployment *appsv1.Deployment) {
	swap(c.meta, &deployment.ObjectMeta)
	swap(c.selector, &deployment.Spec.Selector)
	swap(c.template, &deployment.Spec.Template)
	swap(c.replicas, &deployment.Spec.Replicas)
	swap(c.historyLimit, &deployment.Spec.RevisionHistoryLimit)
	swap(c.minReadySeconds, &deployment.Spec.MinReadySeconds)
}

func swap[T any](a, b *T) {
	*a, *b = *b, *a
}
