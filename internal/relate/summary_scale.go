package relate

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/trellis/trellis/defaulting/ha"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
)

// scaleSummary is what decides the availability of a workload whose count is [kinds.Scaled].
type scaleSummary struct {
	// matchLabels and matchExpressions are the workload's selector, if hasSelector is set.
	matchLabels      labelList
	matchExpressions []metav1.LabelSelectorRequirement
	// constraints and antiAffinity are those that select the workload's own pods.
	constraints, antiAffinity []spread
	// limiting is what can keep replicas pending, which then count against a budget that other workloads share.
	limiting    *corev1.PodSpec
	replicas    int32
	hasSelector bool
}

// spread is a topology spread constraint or an anti-affinity term. The facts show it as it is.
type spread struct {
	Key     string `json:"key"`
	Hard    bool   `json:"hard,omitempty"`
	MaxSkew int32  `json:"max_skew"`
	// Exclusive says that a domain can have only one of the pods.
	Exclusive bool `json:"exclusive,omitempty"`
}

// autoscalerSummary describes an object that decides the number of another's pods, as [kinds.Scales] does its kind.
type autoscalerSummary struct {
	targetKind, targetName string
	bounds
}

// bounds are the least and the most replicas.
type bounds struct {
	floor, ceiling int32
}

// haMetadata holds an object's labels and annotations for Gardener's HA webhook.
type haMetadata struct {
	labels, annotations labelList
	skipsWebhook        bool
}

// readScale needs the pod to have been read.
func (s *Summary) readScale(parts kinds.Workload) *scaleSummary {
	scale := &scaleSummary{replicas: ptr.Deref(parts.Replicas, 1)}
	if parts.Selector != nil {
		scale.hasSelector = true
		scale.matchExpressions = parts.Selector.MatchExpressions
		scale.matchLabels = newLabelList(parts.Selector.MatchLabels)
		if slices.Equal(scale.matchLabels, s.pod.labels) {
			scale.matchLabels = s.pod.labels // Sharing the list saves its memory.
		}
	}
	spec := &parts.Template.Spec
	scale.limiting = limitingParts(spec)
	for _, constraint := range spec.TopologySpreadConstraints {
		if s.ownPodsMatch(constraint.LabelSelector) {
			scale.constraints = append(scale.constraints, spreadOf(constraint))
		}
	}
	if spec.Affinity != nil && spec.Affinity.PodAntiAffinity != nil {
		scale.antiAffinity = s.readAntiAffinity(spec.Affinity.PodAntiAffinity)
	}
	return scale
}

func spreadOf(constraint corev1.TopologySpreadConstraint) spread {
	hard := constraint.WhenUnsatisfiable == corev1.DoNotSchedule
	return spread{Key: constraint.TopologyKey, Hard: hard, MaxSkew: constraint.MaxSkew}
}

func (s *Summary) readAntiAffinity(written *corev1.PodAntiAffinity) []spread {
	var spreads []spread
	add := func(term corev1.PodAffinityTerm, hard bool) {
		if s.isOwnTerm(term) {
			exclusive := hard && len(term.MatchLabelKeys) == 0
			spreads = append(spreads, spread{Key: term.TopologyKey, Hard: hard, MaxSkew: 1, Exclusive: exclusive})
		}
	}
	for _, term := range written.RequiredDuringSchedulingIgnoredDuringExecution {
		add(term, true)
	}
	for _, weighted := range written.PreferredDuringSchedulingIgnoredDuringExecution {
		add(weighted.PodAffinityTerm, false)
	}
	return spreads
}

// isOwnTerm reports whether a term of affinity or anti-affinity is about the workload's own pods.
func (s *Summary) isOwnTerm(term corev1.PodAffinityTerm) bool {
	inOwnNamespace := len(term.Namespaces) == 0 || term.NamespaceSelector != nil ||
		s.namespace == "" || slices.Contains(term.Namespaces, s.namespace)
	return inOwnNamespace && s.ownPodsMatch(term.LabelSelector) && len(term.MismatchLabelKeys) == 0
}

func (s *Summary) ownPodsMatch(selector *metav1.LabelSelector) bool {
	return newPodSelector(selector).Matches(&s.pod.labels)
}

// labelSelector returns the workload's selector as it is written, or nil.
func (s *scaleSummary) labelSelector() *metav1.LabelSelector {
	if !s.hasSelector {
		return nil
	}
	return &metav1.LabelSelector{MatchLabels: s.matchLabels.toMap(), MatchExpressions: s.matchExpressions}
}

func readAutoscaler(root *tree.Node, scales *kinds.Scales) *autoscalerSummary {
	if scales == nil {
		return nil
	}
	spec := root.Get("spec")
	target := spec.Get(scales.Target)
	if scales.BorrowsTemplate && !target.IsSet() {
		return nil
	}
	return &autoscalerSummary{
		targetKind: cmp.Or(target.Get("kind").Str(), "Deployment"),
		targetName: target.Get("name").Str(),
		bounds: bounds{
			floor:   ptr.Deref(int32At(spec.Get(scales.Floor)), scales.DefaultFloor),
			ceiling: ptr.Deref(int32At(spec.Get(scales.Ceiling)), scales.DefaultCeiling),
		},
	}
}

// borrowsTemplate reports whether the object runs the template of its target, as a Rollout with a workloadRef does.
func (s *Summary) borrowsTemplate() bool {
	return s.autoscaler != nil && s.traits.Scales.BorrowsTemplate
}

func readHAMetadata(root *tree.Node) *haMetadata {
	ownLabels := stringMap(root.Get("metadata", "labels"), ha.KeyPrefix)
	annotations := stringMap(root.Get("metadata", "annotations"), ha.KeyPrefix)
	if ownLabels == nil && annotations == nil {
		return nil
	}
	return &haMetadata{newLabelList(ownLabels), newLabelList(annotations), ha.Skips(ownLabels)}
}

// haObjectMeta returns the part of the object's metadata that the HA webhook reads.
func (s *Summary) haObjectMeta() metav1.ObjectMeta {
	if s.haMetadata == nil {
		return metav1.ObjectMeta{}
	}
	return metav1.ObjectMeta{Labels: s.haMetadata.labels.toMap(), Annotations: s.haMetadata.annotations.toMap()}
}

func (s *Summary) haAnnotation(key string) string {
	if s.haMetadata == nil {
		return ""
	}
	return s.haMetadata.annotations.Get(key)
}
