package relate

import (
	"fmt"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/kinds"
)

// These bound each search, so that many selectors and autoscalers that find nothing still cost linear time.
const (
	mostWorkloadsCompared = 32
	mostNamesCompared     = 256
)

var (
	scaledKinds = kinds.NamesWithCount(kinds.Scaled)
	// servingKinds are those after which a Service or a budget is commonly named.
	servingKinds = kinds.NamesWithCount(kinds.Scaled, kinds.PerNode)
)

// linkNearMiss looks for a workload that the selector would match but for its namespace, or but for one label.
func (n *node) linkNearMiss() {
	requirements, _ := n.selector.Requirements()
	if len(requirements) == 0 {
		return
	}
	var best *node
	for _, list := range n.nearMissCandidates(requirements) {
		for _, candidate := range list[:min(len(list), mostWorkloadsCompared)] {
			other := n.nearest(candidate.nodes)[0]
			if !other.HasPod() || best != nil && !n.isNearer(other, best) {
				continue
			}
			if miss := describeMiss(n.Summary, other.Summary, requirements); miss != "" {
				best = other
				n.selected.nearMiss = miss
				n.selected.missesNamesake = other.name == n.name && n.mayShareNamespace(other.Summary)
			}
		}
	}
	if best == nil || n.budget == nil || orZero(best.selectedBy).nearBudget != "" {
		return
	}
	hint := fmt.Sprintf("%s nearly selects them", n)
	if !n.mayShareNamespace(best.Summary) {
		hint = fmt.Sprintf("%s would, but it is in namespace %q", n, n.namespace)
	}
	best.ensureSelectedBy().nearBudget = hint
}

// nearMissCandidates returns lists of workloads, the likeliest list first.
func (n *node) nearMissCandidates(requirements labels.Requirements) [][]*definitions {
	pods := n.graph.pods
	lists := [][]*definitions{pods.candidates(anyNamespace, n.selector.Selector)}
	for _, namespace := range n.visibleNamespaces() {
		for _, kind := range servingKinds {
			if namesakes := n.graph.names.lookup(kind, namespace, n.name); len(namesakes) > 0 {
				lists = append(lists, []*definitions{{nodes: namesakes}})
			}
		}
		lists = append(lists, pods.byNamespace[namespace])
		for i := range requirements {
			lists = append(lists, pods.candidates(namespace, labels.NewSelector().Add(requirements[i])))
		}
	}
	return lists
}

// describeMiss says why the selector of one object misses the pods of another. It is empty unless the miss is near.
func describeMiss(selecting, other *Summary, requirements labels.Requirements) string {
	var failed []*labels.Requirement
	for i := range requirements {
		if !requirements[i].Matches(&other.pod.labels) {
			failed = append(failed, &requirements[i])
		}
	}
	if !selecting.mayShareNamespace(other) {
		if len(failed) > 0 {
			return ""
		}
		return fmt.Sprintf("%s matches, but is in namespace %q", other, other.namespace)
	}
	if len(failed) != 1 {
		return ""
	}
	value, present := other.pod.labels.Lookup(failed[0].Key())
	alike, _ := suggest.Closest(value, failed[0].ValuesUnsorted())
	switch {
	case len(requirements) == 1 && alike == "" && selecting.name != other.name:
		return ""
	case present:
		return fmt.Sprintf("the pods of %s have %s=%s", other, failed[0].Key(), value)
	default:
		return fmt.Sprintf("the pods of %s lack only the label %s", other, failed[0].Key())
	}
}
