package ha

import (
	"fmt"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Replicas returns the base replica count of a component, or nil for no opinion.
func Replicas(release int, tolerance *FailureTolerance, component ComponentType) *int32 {
	switch {
	case orNewest(release) < FirstRelease || component == "":
		return nil
	case component == Controller && tolerance != nil && *tolerance == ToleranceNone:
		return new(int32(1))
	default:
		return new(int32(2))
	}
}

// TargetReplicas returns the count that an object's own labels and annotations
// ask for: [AnnotationReplicas] if set, else [Replicas]. Without [LabelType] it
// is nil and the annotation is not read. An error means that the release is
// unknown, or that the webhook denies the object unless that is scaled to zero.
func TargetReplicas(release int, tolerance *FailureTolerance, labels, annotations map[string]string) (*int32, error) {
	if err := checkRelease(release); err != nil {
		return nil, err
	}
	base := Replicas(release, tolerance, ComponentType(labels[LabelType]))
	override := annotations[AnnotationReplicas]
	if base == nil || override == "" {
		return base, nil
	}
	count, err := strconv.ParseInt(override, 10, 64)
	if err != nil {
		return nil, fmt.Errorf("annotation %s is %q, which is not an integer", AnnotationReplicas, override)
	}
	return new(int32(count)), nil // The webhook, too, keeps only the low 32 bits.
}

// ZoneRequirement returns what confines pods to the zones, or nil if nothing
// does. For a Namespace, pinned is [Namespace.Pins].
func ZoneRequirement(release int, pinned bool, zones []string) *corev1.NodeSelectorRequirement {
	if orNewest(release) < FirstRelease || !pinned || len(zones) == 0 {
		return nil
	}
	return &corev1.NodeSelectorRequirement{
		Key:      corev1.LabelTopologyZone,
		Operator: corev1.NodeSelectorOpIn,
		Values:   slices.Clone(zones),
	}
}

// Spread is all that the spread constraints depend on.
type Spread struct {
	// Replicas is the count after the webhook has set it.
	Replicas int32
	// MaxReplicas is the autoscaler's ceiling. Less than Replicas counts as Replicas.
	MaxReplicas int32
	// Zones is the number of zones.
	Zones int
	// FailureTolerance is the Namespace's.
	FailureTolerance *FailureTolerance
	// HostSpread is the workload's [AnnotationHostSpread].
	HostSpread bool
	// SingleNode says that the cluster has fewer than two Nodes.
	SingleNode bool
	// Selector is copied into each constraint. It may be nil.
	Selector *metav1.LabelSelector
}

// SpreadConstraints returns the host constraint and then, if one applies, the
// zone constraint. Fewer than two replicas get none.
func SpreadConstraints(release int, spread Spread) []corev1.TopologySpreadConstraint {
	release = orNewest(release)
	if release < FirstRelease || spread.Replicas <= 1 {
		return nil
	}
	spread.MaxReplicas = max(spread.MaxReplicas, spread.Replicas)
	if !spread.acrossZones(release) {
		return []corev1.TopologySpreadConstraint{spread.hostConstraint(release)}
	}
	return []corev1.TopologySpreadConstraint{spread.hostConstraint(release), spread.zoneConstraint(release)}
}

func (s Spread) hostsAreMandatory(release int) bool {
	if s.SingleNode && release >= sinceSingleNodeIsSoft {
		return false
	}
	return s.FailureTolerance != nil && *s.FailureTolerance != ToleranceNone ||
		s.HostSpread && release >= sinceHostSpread
}

func (s Spread) hostConstraint(release int) corev1.TopologySpreadConstraint {
	constraint := corev1.TopologySpreadConstraint{
		TopologyKey:       corev1.LabelHostname,
		MaxSkew:           1,
		WhenUnsatisfiable: corev1.ScheduleAnyway,
		LabelSelector:     s.Selector.DeepCopy(),
	}
	if s.hostsAreMandatory(release) {
		constraint.WhenUnsatisfiable = corev1.DoNotSchedule
		if release >= sinceHostMinDomains {
			constraint.MinDomains = new(min(3, s.MaxReplicas))
		}
	}
	return constraint
}

func (s Spread) acrossZones(release int) bool {
	return s.Zones > 1 &&
		(release < sinceZoneSpreadByTolerance || s.FailureTolerance == nil || *s.FailureTolerance == ToleranceZone)
}

func (s Spread) zoneConstraint(release int) corev1.TopologySpreadConstraint {
	constraint := corev1.TopologySpreadConstraint{
		TopologyKey:       corev1.LabelTopologyZone,
		MaxSkew:           1,
		WhenUnsatisfiable: corev1.DoNotSchedule,
		LabelSelector:     s.Selector.DeepCopy(),
	}
	if release < sinceZoneSkewOfOne && int(s.MaxReplicas) >= 2*s.Zones {
		constraint.MaxSkew = 2
	}
	if release >= sinceZoneMinDomains {
		constraint.MinDomains = new(int32(min(s.Zones, int(s.MaxReplicas))))
	}
	return constraint
}
