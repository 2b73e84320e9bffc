package relate

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	policyv1 "k8s.io/api/policy/v1"

	"github.com/trellis/trellis/defaulting/workload"
)

// manyPods stands in for a count that is unknown, or that the cluster decides, as for DaemonSets and Jobs.
const manyPods = 1 << 20

func (o *Object) budgetFacts() *budgetFacts {
	facts := &budgetFacts{selectionFacts: o.selectionFacts(), Unscaled: o.unscaledFacts()}
	// Copies that are equally near are alternatives, and the one with most pods gets the benefit of the doubt.
	counts := map[identity]int{}
	certain, known := false, !o.selection.open
	for _, l := range o.selection.links {
		if !l.near {
			continue
		}
		pods, exact := l.podsUnderBudget()
		counts[l.identity()] = max(counts[l.identity()], pods)
		certain = certain || l.certain && pods > 0 && (l.scale != nil || l.pod.count != nil)
		known = known && exact
	}
	total := 0
	for _, pods := range counts {
		total += pods
	}
	if known {
		facts.Pods = &total
	}
	if o.selection.open {
		total += manyPods
	}
	switch {
	case o.doubts.count || evictions(o.budget, total) == nil:
		facts.Unscaled = nil
	case facts.Unscaled != nil && facts.Unscaled.Blocks:
		facts.Evictions = new(0)
	case certain:
		facts.Evictions = evictions(o.budget, total)
	}
	return facts
}

// podsUnderBudget returns the least pods that a workload runs. Where that is not exact it returns the most, so that
// a budget is blamed only if it allows no eviction at any size.
func (o *Object) podsUnderBudget() (pods int, exact bool) {
	switch {
	case o.scale == nil && (o.pod.count == nil || o.doubts.count), o.scale != nil && o.countIsUnknown():
		return manyPods, false
	case o.scale == nil:
		return int(*o.pod.count), true
	}
	floor, ceiling := o.scale.bounds()
	if owner := o.scale.owner; owner != nil && owner.namespace != o.namespace {
		// The autoscaler may be in another namespace, and own nothing.
		floor = max(floor, o.scale.replicas)
	}
	if floor == 0 && ceiling > 0 {
		return int(ceiling), false
	}
	return int(floor), true
}

// unscaledFacts follows the disruption controller. For maxUnavailable or a percentage it asks each pod's owner for its
// scale: it gives up at an owner that has none, and expects no pods if no pod has an owner.
func (o *Object) unscaledFacts() *unscaledFacts {
	bound := o.budget.MinAvailable
	needsScale := o.budget.MaxUnavailable != nil || bound != nil && bound.Type == intstr.String
	var bare, other *unscaledFacts
	onlyBare, onlyDaemons := !o.selection.open, true
	for _, l := range o.selection.links {
		isBare := l.id.Kind == "Pod" && !l.pod.owned
		hasNoScale := l.id.Kind == "Job" || l.id.Kind == "CronJob" || l.id.Kind == "DaemonSet"
		onlyBare = onlyBare && isBare
		onlyDaemons = onlyDaemons && (!l.certain || l.id.Kind == "DaemonSet")
		switch {
		case !l.certain:
		case isBare && bare == nil && !l.pod.passing:
			bare = &unscaledFacts{Name: l.String()}
		case hasNoScale && (other == nil || other.Passing && !l.pod.passing):
			other = &unscaledFacts{Name: l.String(), Blocks: needsScale, Passing: l.pod.passing}
		}
	}
	switch {
	case other != nil:
		other.Passing = other.Passing || onlyDaemons
		return other
	case bare != nil:
		bare.Blocks = needsScale && onlyBare
	}
	return bare
}

// evictions does the disruption controller's arithmetic for healthy pods: both percentages round up, and a budget
// with neither bound allows nothing. It is nil for a budget that the API server rejects.
func evictions(budget *policyv1.PodDisruptionBudgetSpec, pods int) *int {
	bound := budget.MaxUnavailable
	switch {
	case bound != nil && budget.MinAvailable != nil:
		return nil
	case bound == nil && budget.MinAvailable == nil:
		return new(0)
	case bound == nil:
		bound = budget.MinAvailable
	}
	scaled, err := intstr.GetScaledValueFromIntOrPercent(bound, pods, true)
	switch {
	case err != nil || scaled < 0:
		return nil
	case bound == budget.MinAvailable:
		return new(max(pods-scaled, 0))
	default:
		return new(min(scaled, pods))
	}
}

// budgetManifest is a budget without the status that its Go type always writes.
type budgetManifest struct {
	APIVersion string                           `json:"apiVersion"`
	Kind       string                           `json:"kind"`
	Metadata   metav1.ObjectMeta                `json:"metadata"`
	Spec       policyv1.PodDisruptionBudgetSpec `json:"spec"`
}

// newBudget returns a budget for the workload alone, or nil if it could overlap or replace another.
func (o *Object) newBudget() *budgetManifest {
	selected := newSelection(o.scale.selector)
	own := o.scope.named[o.identity()]
	if own == nil || own.budgeted || o.repeated || selected.narrower || selected.selector.Empty() ||
		!selected.selector.Matches(o.pod.labels) || len(o.find("PodDisruptionBudget", o.id.Name)) > 0 {
		return nil
	}
	alone := !o.scope.vagueBudgets.mayHold(o)
	o.eachSelected(selected.selector, func(other *copies, match *Object) bool {
		alone = alone && match.id.Kind == o.id.Kind && match.id.Name == o.id.Name && !other.budgeted
		return alone
	})
	for _, kind := range [...]string{"Deployment", "StatefulSet", "Rollout"} {
		// A namesake would get a budget of the same name.
		alone = alone && (kind == o.id.Kind || len(o.find(kind, o.id.Name)) == 0)
	}
	if !alone {
		return nil
	}
	budget := workload.DisruptionBudget(o.id.Name, o.id.Namespace, o.scale.selector)
	return &budgetManifest{budget.APIVersion, budget.Kind, budget.ObjectMeta, budget.Spec}
}
