package relate

import (
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
)

type budgetFacts struct {
	danglingFacts
	Pods      *int `json:"pods,omitempty"`
	Evictions *int `json:"evictions,omitempty"`
	// Unscaled is a selected workload whose pods have no scale.
	Unscaled *unscaledFacts `json:"unscaled,omitempty"`
}

type unscaledFacts struct {
	Name string `json:"name"`
	// Blocks says that the budget allows no eviction because of it.
	Blocks bool `json:"blocks,omitempty"`
	// Passing says that no drain hangs for good: its pods are soon deleted, or all are a DaemonSet's, which it skips.
	Passing bool `json:"passing,omitempty"`
}

// manyPods stands in for a count that is unknown, or that the cluster decides, as for DaemonSets and Jobs.
const manyPods = 1 << 20

func budgetFactsOf(n *node, _ *tree.Node) *budgetFacts {
	selected := orZero(n.selected)
	facts := &budgetFacts{danglingFacts: n.danglingSelector(), Unscaled: unscaledFactsOf(n.budget, selected)}
	// Definitions that are equally near are alternatives, and the one with most pods gets the benefit of the doubt.
	counts := map[identity]int{}
	certain := false
	known := !selected.maybeMore
	for _, found := range selected.workloads {
		if !found.near {
			continue
		}
		pods, exact := found.podsUnderBudget()
		counts[found.identity] = max(counts[found.identity], pods)
		certain = certain || found.certain && pods > 0 && (found.scale != nil || found.pod.hasCount)
		known = known && exact
	}
	total := 0
	for _, pods := range counts {
		total += pods
	}
	if known {
		facts.Pods = new(total)
	}
	if selected.maybeMore {
		total += manyPods
	}
	evictions := n.budget.evictions(total)
	switch {
	case n.unknown.count || evictions == nil:
		facts.Unscaled = nil
	case facts.Unscaled != nil && facts.Unscaled.Blocks:
		facts.Evictions = new(0)
	case certain:
		facts.Evictions = evictions
	}
	return facts
}

// podsUnderBudget returns the least pods that a workload runs. Where that is not exact it returns the most, so that
// a budget is blamed only if it allows no eviction at any size.
func (n *node) podsUnderBudget() (pods int, exact bool) {
	if n.scale == nil {
		if !n.pod.hasCount || n.effective.countUnknown {
			return manyPods, false
		}
		return int(n.pod.count), true
	}
	if n.boundsAreUnknown() {
		return manyPods, false
	}
	replicas := n.replicaBounds()
	if n.scaledBy != nil && n.scaledBy.namespace != n.namespace {
		// The autoscaler may be in another namespace, and own nothing.
		replicas.floor = max(replicas.floor, n.effective.replicas)
	}
	if replicas.floor == 0 && replicas.ceiling > 0 {
		return int(replicas.ceiling), false
	}
	return int(replicas.floor), true
}

// unscaledFactsOf follows the disruption controller. For maxUnavailable or a percentage it asks each pod's owner for
// its scale: it gives up at an owner that has none, and expects no pods if no pod has an owner.
func unscaledFactsOf(budget *budgetSummary, selected selected) *unscaledFacts {
	needsScale := budget.maxUnavailable != nil || budget.minAvailable != nil && budget.minAvailable.Type == intstr.String
	var barePod, owner *unscaledFacts
	onlyBarePods := !selected.maybeMore
	onlyPerNode := true
	for _, found := range selected.workloads {
		count := found.traits.Count()
		isBarePod := count == kinds.Single && !found.pod.hasOwner
		hasNoScale := count == kinds.UntilDone || count == kinds.PerNode
		onlyBarePods = onlyBarePods && isBarePod
		onlyPerNode = onlyPerNode && (!found.certain || count == kinds.PerNode)
		switch {
		case !found.certain:
		case isBarePod && barePod == nil && !found.pod.shortLived:
			barePod = &unscaledFacts{Name: found.String()}
		case hasNoScale && (owner == nil || owner.Passing && !found.pod.shortLived):
			owner = &unscaledFacts{Name: found.String(), Blocks: needsScale, Passing: found.pod.shortLived}
		}
	}
	switch {
	case owner != nil:
		owner.Passing = owner.Passing || onlyPerNode
		return owner
	case barePod != nil:
		barePod.Blocks = needsScale && onlyBarePods
	}
	return barePod
}

// evictions does the disruption controller's arithmetic for healthy pods: both percentages round up, and a budget
// with neither bound allows nothing. It is nil for a budget that the API server rejects.
func (b *budgetSummary) evictions(pods int) *int {
	bound := b.maxUnavailable
	switch {
	case bound != nil && b.minAvailable != nil:
		return nil
	case bound == nil && b.minAvailable == nil:
		return new(0)
	case bound == nil:
		bound = b.minAvailable
	}
	scaled, err := intstr.GetScaledValueFromIntOrPercent(bound, pods, true)
	switch {
	case err != nil || scaled < 0:
		return nil
	case bound == b.minAvailable:
		return new(max(pods-scaled, 0))
	default:
		return new(min(scaled, pods))
	}
}
