package relate

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
)

// serviceIndex finds Services by their own labels. It has each under its namespace and under anyNamespace, so that
// a monitor need not pass the copies that other teams have. Lists are in the order of the Services' places.
type serviceIndex map[serviceLabel][]*node

type serviceLabel struct {
	namespace string
	label
}

// newServiceIndex takes nodes that are sorted by place.
func newServiceIndex(nodes []*node) serviceIndex {
	index := serviceIndex{}
	for _, n := range nodes {
		for _, entry := range orZero(n.target).labels {
			for _, namespace := range [...]string{n.namespace, anyNamespace} {
				at := serviceLabel{namespace, entry}
				index[at] = append(index[at], n)
			}
		}
	}
	return index
}

// candidates returns the shortest list that holds every Service of the namespace that the selector can match.
func (index serviceIndex) candidates(namespace string, selector labels.Selector) (shortest []*node) {
	requirements, _ := selector.Requirements()
	for i := range requirements {
		if requirements[i].Operator() != selection.Equals {
			continue
		}
		list := index[serviceLabel{namespace, label{requirements[i].Key(), requirements[i].ValuesUnsorted()[0]}}]
		if len(list) == 0 {
			return nil
		}
		if shortest == nil || len(list) < len(shortest) {
			shortest = list
		}
	}
	return shortest
}

// watchedBy returns the Services that the monitor selects in the namespaces that it may watch, sorted by place.
func (index serviceIndex) watchedBy(monitor *monitorSummary) (services []*node) {
	namespaces := monitor.namespaces
	if namespaces[0] != anyNamespace {
		namespaces = append([]string{""}, namespaces...)
	}
	for _, namespace := range namespaces {
		for _, service := range index.candidates(namespace, monitor.selector) {
			if monitor.selector.Matches(&service.target.labels) {
				services = append(services, service)
			}
		}
	}
	slices.SortFunc(services, func(a, b *node) int { return cmp.Compare(a.order, b.order) })
	return services
}

// lastMatch returns the last Service of any namespace that the selector matches, or nil.
func (index serviceIndex) lastMatch(selector labels.Selector) *node {
	for _, service := range slices.Backward(index.candidates(anyNamespace, selector)) {
		if selector.Matches(&service.target.labels) {
			return service
		}
	}
	return nil
}
