package relate

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/parallel"
)

// Graph holds how the objects of a scope bear on each other, and the values that they have as a result.
// It does not change once [Link] has returned it, and is safe for concurrent use.
type Graph struct {
	nodes  map[*Summary]*node
	names  nameIndex
	pods   podIndex
	limits limitIndex
	// limitRanges lists those that differ by namespace, and all of them under anyNamespace.
	limitRanges  map[string][]*definitions
	references   referenceIndex
	sight        Sight
	hasWorkloads bool

	// undecidableBudgets are the namespaces with a budget of which it cannot be said what it selects.
	undecidableBudgets namespaceSet
	// unknownBudgets and unknownAutoscalers are those with one whose selector or target is an unknown value.
	unknownBudgets, unknownAutoscalers namespaceSet
	// withUnknownLabels are the workloads with pod labels that are unknown.
	withUnknownLabels []*node
	// budgetsMaySelectUnknown says that those were too many to compare, so that each of them may have a budget.
	budgetsMaySelectUnknown bool

	// crowds remember what a selector matches from anywhere, and farLinks which have been linked to all of it.
	crowds   parallel.Once[crowdKey, []*node]
	farLinks map[farLink]bool

	// watched remembers what equal monitors select.
	watched parallel.Once[crowdKey, *monitorFacts]

	// censuses and copies remember what survive has asked.
	censuses parallel.Once[censusKey, census]
	copies   parallel.Once[censusKey, bool]
}

// node is an object in one graph: its summary, which is shared, and what linking has found out.
type node struct {
	*Summary
	graph *Graph
	// definitions are all those of the object, with this one. They are set for what has pods, and for a LimitRange.
	definitions *definitions
	// scaledBy is the autoscaler that owns the workload's count.
	scaledBy *node
	// selected is what the object's selector has found, and selectedBy what has found its pods. Either may be nil.
	selected   *selected
	selectedBy *selectedBy
	effective  effective
	// order is the object's position when all are sorted by place.
	order int32
	// repeated says that an earlier object in the same unit has the same identity.
	repeated bool
}

// effective holds the values that autoscalers and the HA webhook can change. They start as the written ones.
type effective struct {
	replicas int32
	// bounds are an autoscaler's.
	bounds bounds
	// countUnknown stands in for [unknownParts.count], since an autoscaler can be scaled by another.
	countUnknown bool
	constraints  []spread
	// denial says why the HA webhook keeps the object from being created.
	denial string
}

// Sight says how much of a scope's objects a graph is given.
type Sight uint8

// The degrees of sight.
const (
	// All are the scope's objects.
	All Sight = iota
	// Related leaves out workloads that were passed over as unrelated.
	Related
	// Some leaves out objects that are not known, which any selector or target may find.
	Some
)

// Link connects the summaries of a scope, and changes neither them nor the list.
func Link(summaries []*Summary, sight Sight) *Graph {
	g := &Graph{
		nodes:              make(map[*Summary]*node, len(summaries)),
		limitRanges:        map[string][]*definitions{},
		farLinks:           map[farLink]bool{},
		sight:              sight,
		hasWorkloads:       sight == Related || sight == All && slices.ContainsFunc(summaries, (*Summary).HasPod),
		undecidableBudgets: namespaceSet{},
		unknownBudgets:     namespaceSet{},
		unknownAutoscalers: namespaceSet{},
	}
	nodes := g.addNodes(summaries)
	g.names = newNameIndex(nodes)
	g.pods = newPodIndex(nodes)
	g.references = newReferenceIndex(nodes)
	for _, n := range nodes {
		g.addToLists(n)
	}
	// Autoscalers come first, because the webhook looks at a workload's autoscaler.
	for _, n := range nodes {
		if n.autoscaler != nil {
			n.linkAutoscaler()
		}
	}
	for _, n := range nodes {
		if n.scale != nil {
			n.admitWorkload()
		}
		if n.selector != nil {
			n.linkSelector()
		}
	}
	g.linkLimits(nodes, sight)
	return g
}

// addNodes returns the nodes sorted by place, with those of what controllers make.
func (g *Graph) addNodes(summaries []*Summary) []*node {
	sorted := slices.Clone(summaries)
	for _, s := range summaries {
		sorted = append(sorted, s.products...)
	}
	slices.SortStableFunc(sorted, func(a, b *Summary) int { return strings.Compare(a.place.key, b.place.key) })
	nodes := make([]*node, len(sorted))
	for i, s := range sorted {
		n := &node{Summary: s, graph: g, order: int32(i)}
		n.effective.countUnknown = s.unknown.count
		if s.scale != nil {
			n.effective.replicas = s.scale.replicas
			n.effective.constraints = s.scale.constraints
		}
		if s.autoscaler != nil {
			n.effective.bounds = s.autoscaler.bounds
		}
		nodes[i] = n
		g.nodes[s] = n
	}
	return nodes
}

func (g *Graph) addToLists(n *node) {
	if n.hasUnknownLabels() {
		g.withUnknownLabels = append(g.withUnknownLabels, n)
	}
	if n.kind != limitRangeKind || n.name == "" || n.definitions == nil || n.definitions.nodes[0] != n {
		return
	}
	for _, namespace := range [...]string{n.namespace, anyNamespace} {
		if !slices.ContainsFunc(g.limitRanges[namespace], n.definitions.defaultsLike) {
			g.limitRanges[namespace] = append(g.limitRanges[namespace], n.definitions)
		}
	}
}

// defaultsLike reports whether two LimitRanges fill in the same requests, wherever a pod is written.
func (d *definitions) defaultsLike(other *definitions) bool {
	return len(d.nodes) == 1 && len(other.nodes) == 1 &&
		slices.Equal(orZero(d.nodes[0].forPods).defaultRequests, orZero(other.nodes[0].forPods).defaultRequests)
}

// nodeOf returns nil for a summary that is not in the graph, and when there is no graph.
func (g *Graph) nodeOf(s *Summary) *node {
	if g == nil {
		return nil
	}
	return g.nodes[s]
}

// Repeats reports whether an earlier object in the same unit has this one's identity.
// It is false for a summary that is not in the graph. The graph may be nil.
func (g *Graph) Repeats(s *Summary) bool {
	n := g.nodeOf(s)
	return n != nil && n.repeated
}

// isNearer reports whether the first object is written nearer to this one than the second.
func (n *node) isNearer(first, second *node) bool {
	return closeness(n.place, first.place) > closeness(n.place, second.place)
}
