package relate

import (
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"

	"github.com/trellis/trellis/defaulting/ha"
)

// Admission is how Gardener's HA webhook treats an object.
type Admission struct {
	// Webhook is set up as it is for the object's namespace.
	Webhook ha.Webhook
	// Runs says that the webhook changes such an object.
	Runs bool
	// Autoscaler is what the webhook sees of the object's autoscaler, or nil.
	Autoscaler *ha.Autoscaler
	// Denial says why the webhook keeps the object from being created, or is empty.
	Denial string
}

// Admission returns how the HA webhook treats the object. For one that is not in the graph, only the settings count.
func (g *Graph) Admission(s *Summary) Admission {
	n := g.nodeOf(s)
	if n == nil {
		n = &node{Summary: s}
	}
	webhook, runs := n.webhook()
	return Admission{Webhook: webhook, Runs: runs, Autoscaler: n.autoscalerForWebhook(), Denial: n.effective.denial}
}

// webhook returns the HA webhook as it is set up for the object, and whether it changes such an object.
// The Namespace's annotations come before the user's settings, since they are what the webhook reads.
func (n *node) webhook() (webhook ha.Webhook, runs bool) {
	environment := n.namespaceEnvironment()
	namespace := environment.ha
	if namespace.FailureTolerance == nil {
		namespace.FailureTolerance = n.settings.HA.FailureTolerance
	}
	if len(namespace.Zones) == 0 {
		namespace.Zones = n.settings.HA.Zones
	}
	isOn := (environment.haConsidered || n.settings.Webhook) && n.settings.GardenerMinor >= ha.FirstRelease
	runs = isOn && n.traits.HAWebhook && !orZero(n.haMetadata).skipsWebhook
	return ha.Webhook{Release: n.settings.GardenerMinor, Namespace: namespace}, runs
}

func (n *node) autoscalerForWebhook() *ha.Autoscaler {
	if n.scaledBy == nil {
		return nil
	}
	return &ha.Autoscaler{MaxReplicas: n.scaledBy.effective.bounds.ceiling}
}

// admitWorkload gives the workload the values that it has after the webhook.
func (n *node) admitWorkload() {
	webhook, runs := n.webhook()
	if !runs {
		return
	}
	// A StatefulSet differs only in details that no rule reads. The constraints need no selectors: those of the
	// summary select the workload's own pods, and so do those that the webhook adds.
	admitted := &appsv1.Deployment{ObjectMeta: n.haObjectMeta()}
	admitted.Spec.Replicas = new(n.scale.replicas)
	pod := &admitted.Spec.Template.Spec
	for _, written := range n.scale.constraints {
		constraint := corev1.TopologySpreadConstraint{TopologyKey: written.Key, MaxSkew: written.MaxSkew}
		if written.Hard {
			constraint.WhenUnsatisfiable = corev1.DoNotSchedule
		}
		pod.TopologySpreadConstraints = append(pod.TopologySpreadConstraints, constraint)
	}
	err := webhook.Admit(admitted, n.autoscalerForWebhook())
	n.effective.denial = n.denialFor(err, *admitted.Spec.Replicas)
	if n.effective.denial != "" {
		return
	}
	n.effective.replicas = *admitted.Spec.Replicas
	n.effective.constraints = make([]spread, len(pod.TopologySpreadConstraints))
	for i, constraint := range pod.TopologySpreadConstraints {
		n.effective.constraints[i] = spreadOf(constraint)
	}
}

// admitAutoscaler gives the autoscaler the bounds that it has after the webhook.
func (n *node) admitAutoscaler() {
	webhook, runs := n.webhook()
	if !runs {
		return
	}
	admitted := &autoscalingv2.HorizontalPodAutoscaler{ObjectMeta: n.haObjectMeta()}
	admitted.Spec.MinReplicas = new(n.autoscaler.floor)
	admitted.Spec.MaxReplicas = n.autoscaler.ceiling
	err := webhook.Admit(admitted, nil)
	n.effective.denial = n.denialFor(err, *admitted.Spec.MinReplicas)
	if n.effective.denial == "" {
		n.effective.bounds = bounds{floor: *admitted.Spec.MinReplicas, ceiling: admitted.Spec.MaxReplicas}
	}
}

// denialFor says why the object cannot be created, if the webhook has refused it or has given it a negative count.
func (s *Summary) denialFor(refusal error, replicas int32) string {
	switch {
	case refusal != nil:
		return "its replicas annotation is no integer"
	case replicas < 0 && s.haAnnotation(ha.AnnotationReplicas) != "":
		return "its replicas annotation is negative"
	default:
		return ""
	}
}

// gardenerReplicas returns the count that the object's type label asks for, or nil.
func (s *Summary) gardenerReplicas(webhook ha.Webhook) *int32 {
	metadata := s.haObjectMeta()
	tolerance := webhook.Namespace.FailureTolerance
	// An annotation that is no number asks for nothing.
	target, _ := ha.TargetReplicas(webhook.Release, tolerance, metadata.Labels, metadata.Annotations)
	return target
}
