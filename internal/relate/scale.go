package relate

import (
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"github.com/trellis/trellis/defaulting/ha"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/decode"
)

// scale is what decides the availability of a Deployment, a StatefulSet or a Rollout.
type scale struct {
	selector *metav1.LabelSelector
	// replicas, constraints and affinity are as written until admit has run.
	replicas    int32
	constraints []corev1.TopologySpreadConstraint
	affinity    *corev1.Affinity
	// owner is the autoscaler.
	owner *Object
}

func (o *Object) readScale(root *tree.Node, typed runtime.Object, spec *corev1.PodSpec) {
	s := &scale{constraints: spec.TopologySpreadConstraints, affinity: spec.Affinity}
	var replicas *int32
	switch typed := typed.(type) {
	case *appsv1.Deployment:
		replicas, s.selector = typed.Spec.Replicas, typed.Spec.Selector
	case *appsv1.StatefulSet:
		replicas, s.selector = typed.Spec.Replicas, typed.Spec.Selector
	default:
		replicas = count(root.Get("spec", "replicas"))
		if selector := root.Get("spec", "selector"); selector != nil {
			decode.Into(selector, &s.selector)
		}
	}
	s.replicas, o.scale = ptr.Deref(replicas, 1), s
}

// Webhook returns Gardener's HA webhook as it is set up for the object, and whether it changes such an object.
// The Namespace's annotations come before the user's settings, since they are what the webhook reads.
func (o *Object) Webhook() (webhook ha.Webhook, runs bool) {
	namespace := o.namespaceObject()
	settings, considered := ha.ParseNamespace(namespace.labels, namespace.annotations)
	if settings.FailureTolerance == nil {
		settings.FailureTolerance = o.settings.HA.FailureTolerance
	}
	if len(settings.Zones) == 0 {
		settings.Zones = o.settings.HA.Zones
	}
	runs = (considered || o.settings.Webhook) && o.settings.GardenerMinor >= ha.FirstRelease && !ha.Skips(o.labels) &&
		(o.id.Kind == "Deployment" || o.id.Kind == "StatefulSet" || o.id.Kind == hpaKind)
	return ha.Webhook{Release: o.settings.GardenerMinor, Namespace: settings}, runs
}

// Autoscaler returns what the webhook sees of the object's autoscaler, or nil.
func (o *Object) Autoscaler() *ha.Autoscaler {
	if o.scale == nil || o.scale.owner == nil {
		return nil
	}
	return &ha.Autoscaler{MaxReplicas: o.scale.owner.autoscaler.ceiling}
}

// admit gives the workload the values that it has after the webhook.
func (o *Object) admit() {
	webhook, runs := o.Webhook()
	if !runs {
		return
	}
	s := o.scale
	// A StatefulSet differs only in details that no rule reads.
	admitted := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Labels: o.labels, Annotations: o.annotations}}
	admitted.Spec.Replicas, admitted.Spec.Template.Labels = new(s.replicas), o.pod.labels
	spec := &admitted.Spec.Template.Spec
	spec.TopologySpreadConstraints, spec.Affinity = slices.Clone(s.constraints), s.affinity.DeepCopy()
	if err := webhook.Admit(admitted, o.Autoscaler()); o.admits(err, *admitted.Spec.Replicas) {
		s.replicas, s.constraints, s.affinity = *admitted.Spec.Replicas, spec.TopologySpreadConstraints, spec.Affinity
	}
}

// admits notes why the object cannot be created, if the webhook has denied it or has given it a negative count.
func (o *Object) admits(denial error, replicas int32) bool {
	if denial != nil {
		o.denial = "its replicas annotation is no integer"
	} else if replicas < 0 && o.annotations[ha.AnnotationReplicas] != "" {
		o.denial = "its replicas annotation is negative"
	}
	return o.denial == ""
}

// Denial says why the HA webhook keeps the object from being created, or is empty.
func (o *Object) Denial() string {
	return o.denial
}

// bounds are the least and the most replicas that will run. An autoscaler leaves a count of zero alone.
func (s *scale) bounds() (floor, ceiling int32) {
	if s.owner == nil || s.replicas == 0 && s.owner.id.Kind == hpaKind {
		return s.replicas, s.replicas
	}
	return s.owner.autoscaler.floor, max(s.owner.autoscaler.floor, s.owner.autoscaler.ceiling)
}

func (o *Object) scaleFacts(root *tree.Node) *scaleFacts {
	s := o.scale
	webhook, runs := o.Webhook()
	facts := &scaleFacts{Webhook: runs, Zones: webhook.Namespace.Zones, NearBudget: o.pod.nearBudget}
	if !o.doubts.count {
		facts.Replicas = &s.replicas
	}
	facts.GardenerReplicas = o.gardenerReplicas(webhook)
	if s.owner != nil {
		facts.Autoscaler = s.owner.String()
	}
	for _, budget := range o.distinct(o.pod.budgets) {
		facts.Budgets = append(facts.Budgets, linkFacts{Name: budget.id.Name, Certain: budget.certain})
	}
	if !o.doubts.scheduling {
		facts.ZoneRequirement = ha.ZoneRequirement(webhook.Release, webhook.Namespace.Pins(webhook.Release), facts.Zones)
	}
	facts.MayHaveBudget = len(facts.Budgets) == 0 && o.mayHaveBudget()
	if o.countIsUnknown() {
		return facts
	}
	floor, ceiling := s.bounds()
	facts.Floor, facts.Ceiling = &floor, &ceiling
	if floor < 2 {
		return facts
	}

	if !o.doubts.scheduling && !o.doubts.selector && !o.doubts.allLabels {
		hostSpread, _ := strconv.ParseBool(o.annotations[ha.AnnotationHostSpread])
		facts.WantedSpreads = ha.SpreadConstraints(max(webhook.Release, ha.FirstRelease), ha.Spread{
			Replicas: floor, MaxReplicas: ceiling, Zones: len(facts.Zones),
			FailureTolerance: webhook.Namespace.FailureTolerance, HostSpread: hostSpread, Selector: s.selector,
		})
		facts.Spreads, facts.SelectorMatches = o.spreads(), o.selectsItself(s.selector)
	}
	if !o.doubts.strategy && (s.owner == nil || s.owner.id.Kind != rolloutKind) {
		facts.Rollout = o.rolloutFacts(root, int(floor))
	}
	if len(facts.Budgets) == 0 && !facts.MayHaveBudget && !o.doubts.selector {
		facts.NewBudget = o.newBudget()
	}
	return facts
}

func (o *Object) gardenerReplicas(webhook ha.Webhook) *int32 {
	// An annotation that is no number asks for nothing.
	target, _ := ha.TargetReplicas(webhook.Release, webhook.Namespace.FailureTolerance, o.labels, o.annotations)
	return target
}

func (o *Object) selectsItself(selector *metav1.LabelSelector) bool {
	return newSelection(selector).selector.Matches(o.pod.labels)
}

// spreads lists the constraints and anti-affinity terms that select the workload's own pods.
func (o *Object) spreads() []spreadFacts {
	var spreads []spreadFacts
	for _, c := range o.scale.constraints {
		if o.selectsItself(c.LabelSelector) {
			spreads = append(spreads, spreadFacts{Key: c.TopologyKey, Hard: c.WhenUnsatisfiable == corev1.DoNotSchedule, MaxSkew: c.MaxSkew})
		}
	}
	addTerm := func(term corev1.PodAffinityTerm, hard bool) {
		ownNamespace := len(term.Namespaces) == 0 || term.NamespaceSelector != nil || o.namespace == "" || slices.Contains(term.Namespaces, o.namespace)
		if ownNamespace && o.selectsItself(term.LabelSelector) {
			spreads = append(spreads, spreadFacts{Key: term.TopologyKey, Hard: hard, MaxSkew: 1, Exclusive: hard && len(term.MatchLabelKeys) == 0})
		}
	}
	if affinity := o.scale.affinity; affinity != nil && affinity.PodAntiAffinity != nil {
		for _, term := range affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution {
			addTerm(term, true)
		}
		for _, weighted := range affinity.PodAntiAffinity.PreferredDuringSchedulingIgnoredDuringExecution {
			addTerm(weighted.PodAffinityTerm, false)
		}
	}
	return spreads
}
