package relate

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/kinds"
)

// mostPlacedOthers bounds the pods of other workloads that are placed one by one for the sake of one selector.
const mostPlacedOthers = 1000

// census counts the pods that a budget or a selector matches, once for all the workloads among them.
type census struct {
	total podCount
	of    map[identity]podCount
	// unscaled is set for a budget.
	unscaled *unscaledFacts
}

// podCount is a number of pods, how many of them cannot run, and how many of their workloads have no exact count.
type podCount struct {
	all, pending, inexact int
}

// censusKey has either a budget, or a selector and where it stands.
type censusKey struct {
	budget                    *node
	selector, namespace, from string
	isNothing                 bool
	zones, nodesPerZone       int
}

func (g *Graph) censusOf(key censusKey, topology result.Topology, workloads func() []match) census {
	key.zones, key.nodesPerZone = len(topology.Zones), topology.NodesPerZone
	return g.censuses.Do(key, func() census {
		counted := countPods(workloads(), topology)
		if key.budget != nil {
			counted.unscaled = unscaledFactsOf(key.budget.budget, orZero(key.budget.selected))
		}
		return counted
	})
}

// hasCopies reports whether a workload that the selector may match is defined more than once.
func (g *Graph) hasCopies(key censusKey, from *node, selector labels.Selector) bool {
	return g.copies.Do(key, func() bool {
		return slices.ContainsFunc(from.visibleNamespaces(), func(namespace string) bool {
			return slices.ContainsFunc(g.pods.candidates(namespace, selector), func(d *definitions) bool {
				return len(d.nodes) > 1
			})
		})
	})
}

func (c census) without(own *node) (others podCount, isExact bool) {
	mine := c.of[own.identity]
	return podCount{all: c.total.all - mine.all, pending: c.total.pending - mine.pending}, c.total.inexact == mine.inexact
}

// countPods leaves out those that are soon gone.
func countPods(workloads []match, topology result.Topology) census {
	counted := census{of: map[identity]podCount{}}
	placed := 0
	for _, w := range workloads {
		if !w.near || w.pod.shortLived || w.pod.guessed {
			continue
		}
		var pods podCount
		var isKnown bool
		pods.all, isKnown = w.podsUnderBudget()
		switch count := w.traits.Count(); {
		case count == kinds.PerNode:
			pods.all = len(topology.Zones) * topology.NodesPerZone
		case count == kinds.UntilDone, count == kinds.Single:
			pods.all = 1
		case !isKnown && pods.all < manyPods:
			// Its autoscaler may stop all of them.
			pods.all = 0
		case !isKnown:
			pods.inexact = 1
		case w.mayHavePendingPods():
			if placed += pods.all; placed > mostPlacedOthers {
				pods.inexact = 1
			} else {
				pods.pending = w.pendingPods(topology.NodesPerZone)
			}
		}
		// Of several copies, the largest counts.
		earlier := counted.of[w.identity]
		inexact := max(pods.inexact, earlier.inexact)
		if pods.all < earlier.all {
			pods = earlier
		}
		pods.inexact = inexact
		counted.of[w.identity] = pods
	}
	for _, pods := range counted.of {
		counted.total.all += pods.all
		counted.total.pending += pods.pending
		counted.total.inexact += pods.inexact
	}
	return counted
}
