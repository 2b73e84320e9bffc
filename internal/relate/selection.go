package relate

import (
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	operator "k8s.io/apimachinery/pkg/selection"
)

// selection is the pod selector of a budget, a Service or a NetworkPolicy, and what it has been found to select.
type selection struct {
	selector labels.Selector
	// narrower says that the selector also tests labels that only running pods have.
	narrower bool
	// unknown says that nothing can be said: the selector is invalid, or tests only such labels.
	unknown bool
	// open says that it may also select pods whose labels are unknown.
	open     bool
	links    []link
	nearMiss string
}

// link joins a selector's holder and a workload that it selects, seen from either end.
type link struct {
	*Object
	// near is false when the two share a namespace only possibly, and the holder has a nearer match.
	near bool
	// certain says that a rule may call the link broken.
	certain bool
}

// controllerLabels are put on pods by their controllers, so no template has them.
var controllerLabels = [...]string{
	"pod-template-hash", "rollouts-pod-template-hash", "controller-revision-hash",
	"statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index",
	"job-name", "batch.kubernetes.io/job-name", "batch.kubernetes.io/job-completion-index",
}

func selectionOf(matchLabels map[string]string) *selection {
	s := &selection{}
	for _, key := range controllerLabels {
		if _, tested := matchLabels[key]; tested {
			matchLabels, s.narrower = maps.Clone(matchLabels), true
			delete(matchLabels, key)
		}
	}
	// Invalid labels are reported with the object, and match as text.
	s.selector, s.unknown = labels.SelectorFromValidatedSet(matchLabels), s.narrower && len(matchLabels) == 0
	return s
}

func newSelection(written *metav1.LabelSelector) *selection {
	if written == nil {
		return &selection{selector: labels.Nothing()}
	}
	s := selectionOf(written.MatchLabels)
	if len(written.MatchExpressions) > 0 {
		expressions, err := metav1.LabelSelectorAsSelector(&metav1.LabelSelector{MatchExpressions: written.MatchExpressions})
		if err != nil {
			return &selection{selector: labels.Nothing(), unknown: true}
		}
		requirements, _ := expressions.Requirements()
		s.selector = s.selector.Add(requirements...)
	}
	return s
}

type posting struct {
	namespace, key, value string
}

// podIndex lists workloads by namespace and pod label, and by namespace alone under the empty label.
type podIndex struct {
	postings map[posting][]*copies
}

// anyValue is the index entry for a label whatever its value. No label can have it.
const anyValue = "*"

func (x *podIndex) add(o *Object, workload *copies) {
	if o.pod == nil || o.pod.partial {
		return
	}
	if x.postings == nil {
		x.postings = map[posting][]*copies{}
	}
	post := func(key, value string) {
		for _, at := range [...]posting{{o.namespace, key, value}, {anyNamespace, key, value}} {
			x.postings[at] = append(x.postings[at], workload)
		}
	}
	// A workload is listed once under each label that any of its copies has.
	if workload.posted == nil {
		workload.posted = map[[2]string]bool{}
		post("", "")
	}
	for key, value := range o.pod.labels {
		for _, label := range [...][2]string{{key, value}, {key, anyValue}} {
			if !workload.posted[label] {
				workload.posted[label] = true
				post(label[0], label[1])
			}
		}
	}
}

// candidates returns the shortest list that holds every workload that the selector can match.
func (x *podIndex) candidates(namespace string, selector labels.Selector) []*copies {
	requirements, selectable := selector.Requirements()
	if !selectable {
		return nil
	}
	shortest := x.postings[posting{namespace: namespace}]
	for i := range requirements {
		values := requirements[i].ValuesUnsorted()
		switch requirements[i].Operator() {
		case operator.Exists:
			values = []string{anyValue}
		case operator.Equals, operator.In:
		default:
			continue
		}
		length := 0
		for _, value := range values {
			length += len(x.postings[posting{namespace, requirements[i].Key(), value}])
		}
		if length < len(shortest) {
			shortest = x.union(namespace, requirements[i].Key(), values)
		}
	}
	return shortest
}

func (x *podIndex) union(namespace, key string, values []string) []*copies {
	if len(values) == 1 {
		return x.postings[posting{namespace, key, values[0]}]
	}
	var all []*copies
	seen := map[*copies]bool{}
	for _, value := range values {
		for _, workload := range x.postings[posting{namespace, key, value}] {
			if !seen[workload] {
				seen[workload], all = true, append(all, workload)
			}
		}
	}
	return all
}

// eachSelected visits the nearest copies of the workloads that the selector matches from where the object stands.
func (o *Object) eachSelected(selector labels.Selector, visit func(workload *copies, match *Object) (more bool)) {
	for _, namespace := range o.visibleNamespaces() {
		for _, workload := range o.scope.pods.candidates(namespace, selector) {
			for _, other := range workload.nearest(o) {
				if other.pod != nil && selector.Matches(other.pod.labels) && !visit(workload, other) {
					return
				}
			}
		}
	}
}

func (s *Scope) linkSelection(holder *Object) {
	selected := holder.selection
	if selected.unknown {
		if holder.budget != nil {
			s.vagueBudgets.add(holder)
		}
		if holder.budget != nil && holder.doubts.selector {
			s.unreadBudgets.add(holder)
		}
		return
	}
	s.linkUnknownPods(holder)
	best := 0
	holder.eachSelected(selected.selector, func(workload *copies, match *Object) bool {
		selected.links = append(selected.links, link{Object: match})
		best = max(best, closeness(holder, match))
		workload.budgeted = workload.budgeted || holder.budget != nil
		return true
	})
	for i := range selected.links {
		l := &selected.links[i]
		sameNamespace := holder.namespace == l.namespace
		l.near = sameNamespace && holder.namespace != "" || closeness(holder, l.Object) == best
		l.certain = l.near && sameNamespace && !selected.narrower && !l.pod.operated
		back := &l.pod.networkPolicies
		if holder.budget != nil {
			back = &l.pod.budgets
		} else if holder.service != nil {
			back = &l.pod.services
		}
		*back = append(*back, link{holder, l.near, l.certain})
	}
	if holder.budget == nil && holder.service == nil {
		selected.links = nil
	} else if len(selected.links) == 0 && !selected.open {
		s.findNearMiss(holder)
	}
}

// distinct keeps one link for each object that the links lead to: the one to its nearest copy.
func (o *Object) distinct(links []link) []link {
	if len(links) < 2 {
		return links
	}
	var kept []link
	at := map[identity]int{}
	for _, l := range links {
		if i, seen := at[l.identity()]; !seen || l.id.Name == "" {
			at[l.identity()], kept = len(kept), append(kept, l)
		} else if closeness(o, l.Object) > closeness(o, kept[i].Object) {
			kept[i] = l
		}
	}
	return slices.Clip(kept)
}
