package relate

import (
	"cmp"
	"iter"
	"slices"
	"sort"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
)

// podIndex finds workloads by the labels of their pods. It has each workload under its own namespace and under
// anyNamespace, once for each label that any of its definitions has. Lists are in the order of the workloads' places.
type podIndex struct {
	byNamespace map[string][]*definitions
	byLabel     map[labelInNamespace]*labelledWorkloads
}

type labelInNamespace struct {
	namespace, key string
}

// labelledWorkloads are the workloads of a namespace whose pods have a label.
type labelledWorkloads struct {
	all []*definitions
	// byValue is sorted by the label's value, which is at the same index in values.
	byValue []*definitions
	values  []string
}

// newPodIndex takes nodes that are sorted by place and know their definitions.
func newPodIndex(nodes []*node) podIndex {
	index := podIndex{byNamespace: map[string][]*definitions{}, byLabel: map[labelInNamespace]*labelledWorkloads{}}
	listed := listings{}
	for _, n := range nodes {
		if n.pod != nil && n.definitions != nil && !n.hasPartialPod() {
			index.add(n, n.namespace, listed)
			index.add(n, anyNamespace, listed)
		}
	}
	for _, workloads := range index.byLabel {
		workloads.sortByValue()
	}
	return index
}

// listings remember which lists already have a workload with several definitions.
type listings map[listing]bool

type listing struct {
	workload  *definitions
	namespace string
	// parts is how much of the label sets the list apart: nothing, the key, or both the key and the value.
	parts int
	label label
}

// isNew reports whether the workload has yet to be put in the list, and takes it that it now will be.
func (l listings) isNew(entry listing) bool {
	if len(entry.workload.nodes) == 1 {
		return true
	}
	seen := l[entry]
	l[entry] = true
	return !seen
}

func (index podIndex) add(n *node, namespace string, listed listings) {
	own := n.definitions
	if listed.isNew(listing{workload: own, namespace: namespace}) {
		index.byNamespace[namespace] = append(index.byNamespace[namespace], own)
	}
	for _, entry := range n.pod.labels {
		at := labelInNamespace{namespace, entry.key}
		workloads := index.byLabel[at]
		if workloads == nil {
			workloads = &labelledWorkloads{}
			index.byLabel[at] = workloads
		}
		if listed.isNew(listing{workload: own, namespace: namespace, parts: 1, label: label{key: entry.key}}) {
			workloads.all = append(workloads.all, own)
		}
		if listed.isNew(listing{workload: own, namespace: namespace, parts: 2, label: entry}) {
			workloads.byValue = append(workloads.byValue, own)
			workloads.values = append(workloads.values, entry.value)
		}
	}
}

// sortByValue keeps the order of the workloads that have the same value.
func (w *labelledWorkloads) sortByValue() {
	if slices.IsSorted(w.values) {
		return
	}
	order := make([]int, len(w.values))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(strings.Compare(w.values[a], w.values[b]), a-b) })
	byValue := make([]*definitions, len(order))
	values := make([]string, len(order))
	for to, from := range order {
		byValue[to] = w.byValue[from]
		values[to] = w.values[from]
	}
	w.byValue = byValue
	w.values = values
}

func (w *labelledWorkloads) withValue(value string) []*definitions {
	start, _ := slices.BinarySearch(w.values, value)
	length := sort.Search(len(w.values)-start, func(i int) bool { return w.values[start+i] != value })
	return w.byValue[start : start+length]
}

// withAnyOf returns the workloads with one of the values, each once, unless the values' lists hold limit or more.
func (w *labelledWorkloads) withAnyOf(values []string, limit int) (_ []*definitions, belowLimit bool) {
	if len(values) == 1 {
		list := w.withValue(values[0])
		return list, len(list) < limit
	}
	length := 0
	for _, value := range values {
		length += len(w.withValue(value))
	}
	if length >= limit {
		return nil, false
	}
	var union []*definitions
	seen := map[*definitions]bool{}
	for _, value := range values {
		for _, found := range w.withValue(value) {
			if !seen[found] {
				seen[found] = true
				union = append(union, found)
			}
		}
	}
	return union, true
}

// candidates returns the shortest list that holds every workload that the selector can match.
func (index podIndex) candidates(namespace string, selector labels.Selector) []*definitions {
	requirements, selectable := selector.Requirements()
	if !selectable {
		return nil
	}
	shortest := index.byNamespace[namespace]
	for i := range requirements {
		operator := requirements[i].Operator()
		if operator != selection.Exists && operator != selection.Equals && operator != selection.In {
			continue
		}
		workloads := index.byLabel[labelInNamespace{namespace, requirements[i].Key()}]
		if workloads == nil {
			return nil
		}
		list := workloads.all
		isShorter := len(list) < len(shortest)
		if operator != selection.Exists {
			list, isShorter = workloads.withAnyOf(requirements[i].ValuesUnsorted(), len(shortest))
		}
		if isShorter {
			shortest = list
		}
	}
	return shortest
}

// matches yields the nearest definitions of the workloads that the selector matches from where the object stands.
func (n *node) matches(selector labels.Selector) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for _, namespace := range n.visibleNamespaces() {
			for other := range n.matchesIn(namespace, selector) {
				if !yield(other) {
					return
				}
			}
		}
	}
}

// matchesIn is matches for one of the visible namespaces.
func (n *node) matchesIn(namespace string, selector labels.Selector) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for _, candidate := range n.graph.pods.candidates(namespace, selector) {
			for _, other := range n.nearest(candidate.nodes) {
				if other.pod != nil && selector.Matches(&other.pod.labels) && !yield(other) {
					return
				}
			}
		}
	}
}
