package relate

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
)

// Where a namespace is omitted, each team's selector may match every team's pods. Past this many workloads, the pairs
// are not all looked at, since their number grows with the square of the teams.
const mostPossibleMatches = 64

// crowdKey is a selector, and where it looks.
type crowdKey struct {
	namespace, selector string
}

// farLink is all that a workload learns from a selector which has a nearer match.
type farLink struct {
	crowdKey
	kind       string
	openEgress bool
}

// crowd returns every definition that the selector matches, sorted by place.
func (g *Graph) crowd(namespace string, selector labels.Selector) []*node {
	candidates := g.pods.candidates(namespace, selector)
	if len(candidates) == 0 {
		return nil // A selector that matches nothing has the same text as one that matches all.
	}
	return g.crowds.Do(crowdKey{namespace, selector.String()}, func() (matched []*node) {
		for _, candidate := range candidates {
			for _, other := range candidate.nodes {
				if other.pod != nil && selector.Matches(&other.pod.labels) {
					matched = append(matched, other)
				}
			}
		}
		slices.SortFunc(matched, func(a, b *node) int { return cmp.Compare(a.order, b.order) })
		return matched
	})
}

// withoutOutdone drops the workloads that have another definition nearer to this object.
func (n *node) withoutOutdone(workloads []*node) []*node {
	return slices.DeleteFunc(slices.Clone(workloads), func(other *node) bool {
		return n.isNearer(n.nearest(other.definitions.nodes)[0], other)
	})
}

// matchesToLink is matchesIn for linking. In a crowd, only the first of equal selectors gets the far matches too.
func (n *node) matchesToLink(namespace string) iter.Seq[*node] {
	g := n.graph
	selector := n.selector.Selector
	if namespace == n.namespace || len(g.pods.candidates(namespace, selector)) <= mostPossibleMatches {
		return n.matchesIn(namespace, selector)
	}
	link := farLink{crowdKey{namespace, selector.String()}, n.kind, n.openEgress}
	if g.farLinks[link] {
		crowd := g.crowd(namespace, selector)
		if nearest := n.withoutOutdone(n.nearest(crowd)); len(nearest) > 0 || len(crowd) == 0 {
			return slices.Values(nearest)
		}
	}
	g.farLinks[link] = true
	return n.matchesIn(namespace, selector)
}

// matchesInFolder is matches for an object without a namespace, narrowed to its own folder.
func (n *node) matchesInFolder(selector labels.Selector) iter.Seq[*node] {
	crowd := n.graph.crowd(anyNamespace, selector)
	folder, _, _ := strings.Cut(n.place.key, "\x00")
	start, end := prefixRange(folder+"\x00", len(crowd), func(i int) string { return crowd[i].place.key })
	return slices.Values(n.withoutOutdone(crowd[start:end]))
}
