package relate

import (
	"fmt"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/trellis/trellis/internal/core/suggest"
)

// nearMissTries bounds the search in each list, so that many dangling selectors still cost linear time.
const nearMissTries = 32

func (o *Object) String() string {
	return fmt.Sprintf("%s %q", o.id.Kind, o.id.Name)
}

// findNearMiss looks for a workload that is in another namespace, or one label away.
func (s *Scope) findNearMiss(holder *Object) {
	requirements, _ := holder.selection.selector.Requirements()
	if len(requirements) == 0 {
		return
	}
	lists := [][]*copies{s.pods.candidates(anyNamespace, holder.selection.selector)}
	for _, namespace := range holder.visibleNamespaces() {
		for _, kind := range [...]string{"Deployment", "StatefulSet", "DaemonSet", "Rollout"} {
			if namesake := s.named[identity{kind, namespace, holder.id.Name}]; namesake != nil {
				lists = append(lists, []*copies{namesake})
			}
		}
		lists = append(lists, s.pods.postings[posting{namespace: namespace}])
		for i := range requirements {
			lists = append(lists, s.pods.candidates(namespace, labels.NewSelector().Add(requirements[i])))
		}
	}
	var best *Object
	for _, list := range lists {
		for _, workload := range list[:min(len(list), nearMissTries)] {
			other := workload.nearest(holder)[0]
			if !other.HasPod() || best != nil && closeness(holder, other) <= closeness(holder, best) {
				continue
			}
			if miss := describeMiss(holder, other, requirements); miss != "" {
				best, holder.selection.nearMiss = other, miss
			}
		}
	}
	if best != nil && holder.budget != nil && best.pod.nearBudget == "" {
		best.pod.nearBudget = fmt.Sprintf("%s nearly selects them", holder)
		if !holder.mayShareNamespace(best) {
			best.pod.nearBudget = fmt.Sprintf("%s would, but it is in namespace %q", holder, holder.namespace)
		}
	}
}

func (o *Object) mayShareNamespace(other *Object) bool {
	return o.namespace == other.namespace || o.namespace == "" || other.namespace == ""
}

func describeMiss(holder, other *Object, requirements labels.Requirements) string {
	var failed []*labels.Requirement
	for i := range requirements {
		if !requirements[i].Matches(other.pod.labels) {
			failed = append(failed, &requirements[i])
		}
	}
	if !holder.mayShareNamespace(other) {
		if len(failed) > 0 {
			return ""
		}
		return fmt.Sprintf("%s matches, but is in namespace %q", other, other.namespace)
	}
	if len(failed) != 1 {
		return ""
	}
	value, present := other.pod.labels[failed[0].Key()]
	alike, _ := suggest.Closest(value, failed[0].ValuesUnsorted())
	switch {
	case len(requirements) == 1 && alike == "" && holder.id.Name != other.id.Name:
		return ""
	case present:
		return fmt.Sprintf("the pods of %s have %s=%s", other, failed[0].Key(), value)
	default:
		return fmt.Sprintf("the pods of %s lack only the label %s", other, failed[0].Key())
	}
}

// missedTarget describes what an autoscaler without a target may have meant.
func (o *Object) missedTarget() string {
	kind, name := o.autoscaler.kind, o.autoscaler.name
	if elsewhere := o.scope.named[identity{kind, anyNamespace, name}].nearest(o); len(elsewhere) > 0 {
		return fmt.Sprintf("there is one in namespace %q", elsewhere[0].namespace)
	}
	for _, other := range [...]string{"Deployment", "StatefulSet", "Rollout"} {
		if found := o.find(other, name); len(found) > 0 {
			return fmt.Sprintf("did you mean %s?", found[0])
		}
	}
	names := o.scope.scalable[kind]
	if alike, _ := suggest.Closest(name, names[:min(len(names), 8*nearMissTries)]); alike != "" {
		return fmt.Sprintf("did you mean %q?", alike)
	}
	return ""
}
