package relate

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/relate/survive"
)

// drainBudget takes a DaemonSet to have a pod on each node, and a Job to have one that runs.
func (n *node) drainBudget(topology result.Topology) (_ *survive.Budget, isKnown bool) {
	budgets := n.distinct(slices.Clone(orZero(n.selectedBy).budgets))
	budgets = slices.DeleteFunc(budgets, func(m match) bool { return !m.near })
	if len(budgets) == 0 {
		return nil, !n.mayHaveBudget()
	}
	found := budgets[0]
	budget := &survive.Budget{Name: found.String()}
	selected := n.graph.censusOf(censusKey{budget: found.node}, topology, func() []match {
		return orZero(found.selected).workloads
	})
	others, isExact := selected.without(n)
	if found.unknown.count || !isExact || found.budget.evictions(1) == nil {
		return nil, false
	}
	budget.IsShared, budget.OthersPending = others.all > 0, others.pending
	budget.Evictions = func(replicas int) int { return *found.budget.evictions(replicas + others.all) }
	unscaled := selected.unscaled
	if orZero(unscaled).Blocks && !unscaled.Passing {
		budget.Blocked = fmt.Sprintf("%s allows no eviction, because %s has no scale", found, unscaled.Name)
	}
	if len(budgets) > 1 && found.certain && budgets[1].certain {
		budget.Blocked = fmt.Sprintf("%s and %s both select its pods, so no eviction is allowed", found, budgets[1])
	}
	return budget, true
}

// otherPods counts those of the other workloads that a selector matches, and that can run.
func (n *node) otherPods(selector *metav1.LabelSelector, topology result.Topology) int {
	pods := newPodSelector(selector).Selector
	list := func() (workloads []match) {
		matches := n.matches
		if n.namespace == "" {
			matches = n.matchesInFolder
		}
		for other := range matches(pods) {
			workloads = append(workloads, match{node: other, near: true})
		}
		return workloads
	}
	key := censusKey{selector: metav1.FormatLabelSelector(selector), isNothing: selector == nil, namespace: n.namespace}
	// Which of several copies is meant depends on who asks.
	if n.graph.hasCopies(key, n, pods) {
		key.from = n.place.key
	} else if n.namespace == "" {
		key.from = folderOf(n.place.file)
	}
	others, _ := n.graph.censusOf(key, topology, list).without(n) // Those that cannot be counted count as many.
	return others.all - others.pending
}

// limitingParts returns what of a pod's spec can keep replicas pending though nodes have room, or mostly nil.
func limitingParts(pod *corev1.PodSpec) *corev1.PodSpec {
	affinity := orZero(pod.Affinity)
	isLimiting := len(orZero(affinity.PodAntiAffinity).RequiredDuringSchedulingIgnoredDuringExecution) > 0 ||
		len(orZero(affinity.PodAffinity).RequiredDuringSchedulingIgnoredDuringExecution) > 0 ||
		slices.ContainsFunc(pod.TopologySpreadConstraints, func(c corev1.TopologySpreadConstraint) bool {
			return c.MinDomains != nil
		}) ||
		slices.ContainsFunc(slices.Concat(nodeTerms(pod)...), func(r corev1.NodeSelectorRequirement) bool {
			return domainOf(r.Key) != survive.Anywhere
		})
	if !isLimiting {
		return nil
	}
	return &corev1.PodSpec{
		NodeName: pod.NodeName, NodeSelector: pod.NodeSelector, Affinity: pod.Affinity,
		TopologySpreadConstraints: pod.TopologySpreadConstraints,
	}
}

// mayHavePendingPods reports whether it is known of something that can keep the workload's replicas from running.
func (n *node) mayHavePendingPods() bool {
	return n.scale != nil && !n.unknown.scheduling &&
		(n.scale.limiting != nil || n.pod.holdsHostPort || len(n.pod.claims) > 0)
}

// pendingPods goes by the constraints as they are written.
func (n *node) pendingPods(nodesPerZone int) int {
	pod := new(orZero(n.scale.limiting))
	if slices.ContainsFunc(zonesNamedIn(pod), unknown.IsPlaceholder) {
		return 0
	}
	// Without a count of the others, affinity to them is taken to be met.
	const someOthers = 2
	w := n.placed(pod, n.topology(pod, nodesPerZone), func(selector *metav1.LabelSelector) int {
		if n.ownPodsMatch(selector) {
			return 0
		}
		return someOthers
	})
	return w.Replicas - w.Running()
}
