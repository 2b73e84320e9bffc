package ha

import (
	"errors"
	"reflect"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Webhook models admission into a Namespace that the webhook considers.
type Webhook struct {
	// Release is Gardener's minor version. Unset, it is [NewestRelease].
	Release int
	// Namespace holds the settings of the object's Namespace.
	Namespace Namespace
	// SingleNode says that the cluster has fewer than two Nodes.
	SingleNode bool
	// NotReadySeconds and UnreachableSeconds are the default toleration times
	// that the operator has configured, if any.
	NotReadySeconds, UnreachableSeconds *int64
}

// Autoscaler stands for the HorizontalPodAutoscaler that targets a workload.
// The webhook does not read its floor.
type Autoscaler struct {
	// MaxReplicas is the ceiling, after the autoscaler's own admission.
	MaxReplicas int32
}

// Admit changes a Deployment, a StatefulSet or a HorizontalPodAutoscaler
// (autoscaling/v2 or v1) in place as the webhook would, and leaves any other
// object alone. The autoscaler is nil when none targets the object.
//
// It writes only through the object's Spec, the pod's Affinity and the array of
// its TopologySpreadConstraints, and what it writes shares no memory with
// anything. An error is the webhook's denial, an unknown release or a nil
// object; the object is then unchanged.
func (w Webhook) Admit(object runtime.Object, autoscaler *Autoscaler) error {
	if err := checkRelease(w.Release); err != nil {
		return err
	}
	if value := reflect.ValueOf(object); !value.IsValid() || value.Kind() == reflect.Pointer && value.IsNil() {
		return errors.New("the object is nil")
	}
	w.Release = orNewest(w.Release)
	switch o := object.(type) {
	case *appsv1.Deployment:
		return w.admitWorkload(workload{
			meta: &o.ObjectMeta, replicas: &o.Spec.Replicas, pod: &o.Spec.Template.Spec,
			selector:     &metav1.LabelSelector{MatchLabels: o.Spec.Template.Labels},
			hasRevisions: true,
		}, autoscaler)
	case *appsv1.StatefulSet:
		selector := o.Spec.Selector
		if w.Release < sinceStatefulSetSelector {
			selector = &metav1.LabelSelector{MatchLabels: o.Spec.Template.Labels}
		}
		return w.admitWorkload(workload{
			meta: &o.ObjectMeta, replicas: &o.Spec.Replicas, pod: &o.Spec.Template.Spec, selector: selector,
		}, autoscaler)
	case *autoscalingv2.HorizontalPodAutoscaler:
		return w.admitAutoscaler(&o.ObjectMeta, &o.Spec.MinReplicas, &o.Spec.MaxReplicas)
	case *autoscalingv1.HorizontalPodAutoscaler:
		return w.admitAutoscaler(&o.ObjectMeta, &o.Spec.MinReplicas, &o.Spec.MaxReplicas)
	}
	return nil
}

// workload points at the parts that Deployments and StatefulSets have in common.
type workload struct {
	meta     *metav1.ObjectMeta
	replicas **int32
	pod      *corev1.PodSpec
	selector *metav1.LabelSelector
	// hasRevisions says that the pods carry the label pod-template-hash.
	hasRevisions bool
}

func (w Webhook) admitWorkload(object workload, autoscaler *Autoscaler) error {
	if w.Release < FirstRelease || Skips(object.meta.Labels) {
		return nil
	}
	current := orOne(*object.replicas)
	target, err := w.target(object.meta, current)
	if err != nil {
		return err
	}
	if target != nil && (current < *target || current > *target && autoscaler == nil) {
		*object.replicas = target
	}

	if zones := ZoneRequirement(w.Release, w.Namespace.Pins(w.Release), w.Namespace.Zones); zones != nil {
		w.pin(object.pod, zones)
	}
	w.spread(object, autoscaler)
	if w.Release >= sinceDefaultTolerations {
		tolerate(object.pod, corev1.TaintNodeNotReady, w.NotReadySeconds)
		tolerate(object.pod, corev1.TaintNodeUnreachable, w.UnreachableSeconds)
	}
	return nil
}

func (w Webhook) admitAutoscaler(meta *metav1.ObjectMeta, floor **int32, ceiling *int32) error {
	if w.Release < sinceAutoscalers || Skips(meta.Labels) {
		return nil
	}
	target, err := w.target(meta, orOne(*floor))
	if target == nil {
		return err
	}
	if orOne(*floor) < *target {
		*floor = target
	}
	if *ceiling < orOne(*floor) {
		*ceiling = *target
	}
	return nil
}

// target has no opinion on an object that is scaled to zero, as in hibernation.
func (w Webhook) target(meta *metav1.ObjectMeta, current int32) (*int32, error) {
	if current == 0 {
		return nil, nil
	}
	return TargetReplicas(w.Release, w.Namespace.FailureTolerance, meta.Labels, meta.Annotations)
}

// orOne applies the API server's default, which comes before any webhook.
func orOne(count *int32) int32 {
	if count == nil {
		return 1
	}
	return *count
}

// pin puts the requirement into every term, since a node need match only one.
func (w Webhook) pin(pod *corev1.PodSpec, zones *corev1.NodeSelectorRequirement) {
	nodes := ensure(&ensure(&ensure(&pod.Affinity).NodeAffinity).RequiredDuringSchedulingIgnoredDuringExecution)
	replaced := isOnZone
	if w.Release < sinceZonesReplacedInTerms {
		// These releases dropped whole terms, and left the zones written in the others.
		// They also repeated terms and requirements, which changes nothing and is left out.
		nodes.NodeSelectorTerms = slices.DeleteFunc(nodes.NodeSelectorTerms, hasOnlyZones)
		replaced = func(r corev1.NodeSelectorRequirement) bool {
			return isOnZone(r) && r.Operator == zones.Operator && slices.Equal(r.Values, zones.Values)
		}
	}
	if len(nodes.NodeSelectorTerms) == 0 {
		nodes.NodeSelectorTerms = make([]corev1.NodeSelectorTerm, 1)
	}
	for i := range nodes.NodeSelectorTerms {
		term := &nodes.NodeSelectorTerms[i]
		term.MatchExpressions = append(slices.DeleteFunc(term.MatchExpressions, replaced), *zones.DeepCopy())
	}
}

func isOnZone(requirement corev1.NodeSelectorRequirement) bool {
	return requirement.Key == corev1.LabelTopologyZone
}

func hasOnlyZones(term corev1.NodeSelectorTerm) bool {
	return !slices.ContainsFunc(term.MatchExpressions, func(r corev1.NodeSelectorRequirement) bool { return !isOnZone(r) })
}

func ensure[T any](field **T) *T {
	if *field == nil {
		*field = new(T)
	}
	return *field
}

func (w Webhook) spread(object workload, autoscaler *Autoscaler) {
	spread := Spread{
		Replicas:         orOne(*object.replicas),
		Zones:            len(w.Namespace.Zones),
		FailureTolerance: w.Namespace.FailureTolerance,
		HostSpread:       isTrue(object.meta.Annotations[AnnotationHostSpread]),
		SingleNode:       w.SingleNode,
		Selector:         object.selector,
	}
	if autoscaler != nil {
		spread.MaxReplicas = autoscaler.MaxReplicas
	}
	pod := object.pod
	if computed := SpreadConstraints(w.Release, spread); computed != nil {
		pod.TopologySpreadConstraints = slices.DeleteFunc(pod.TopologySpreadConstraints,
			func(c corev1.TopologySpreadConstraint) bool {
				return c.TopologyKey == corev1.LabelHostname || c.TopologyKey == corev1.LabelTopologyZone
			})
		pod.TopologySpreadConstraints = append(pod.TopologySpreadConstraints, computed...)
	}
	if !object.hasRevisions || w.Release < sinceMatchLabelKeys {
		return
	}
	for i := range pod.TopologySpreadConstraints {
		keys := &pod.TopologySpreadConstraints[i].MatchLabelKeys
		if !slices.Contains(*keys, appsv1.DefaultDeploymentUniqueLabelKey) {
			*keys = append(slices.Clip(*keys), appsv1.DefaultDeploymentUniqueLabelKey)
		}
	}
}

func tolerate(pod *corev1.PodSpec, taint string, seconds *int64) {
	if seconds == nil || slices.ContainsFunc(pod.Tolerations, func(t corev1.Toleration) bool {
		return t.Key == taint && (t.Effect == "" || t.Effect == corev1.TaintEffectNoExecute)
	}) {
		return
	}
	pod.Tolerations = append(slices.Clip(pod.Tolerations), corev1.Toleration{
		Key:               taint,
		Operator:          corev1.TolerationOpExists,
		Effect:            corev1.TaintEffectNoExecute,
		TolerationSeconds: new(*seconds),
	})
}
