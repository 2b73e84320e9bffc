package relate

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
)

// doubts say which parts of a summary rest on unknown values. A fact that needs such a part is left out.
type doubts struct {
	// count is a workload's replicas, an autoscaler's bounds or a budget's.
	count bool
	// selector is what the object selects or targets.
	selector bool
	// scheduling is a pod's spread and affinity, and strategy a workload's way to update.
	scheduling, strategy bool
	// allLabels is about the pod's labels as a whole, and labelKeys about single ones.
	allLabels bool
	labelKeys []string
}

func (o *Object) readDoubts(root *tree.Node, fields unknown.Fields) {
	if fields == (unknown.Fields{}) {
		return
	}
	touch := func(under tree.Path, keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return fields.Touch(under.Child(key)) })
	}
	spec := tree.Keys("spec")
	o.doubts = doubts{
		count: touch(spec, "replicas", "minReplicas", "maxReplicas", "minReplicaCount", "maxReplicaCount",
			"minAvailable", "maxUnavailable"),
		selector: touch(spec, "selector", "podSelector", "scaleTargetRef", "workloadRef"),
		strategy: touch(spec, "strategy", "updateStrategy"),
	}
	if o.budget != nil && o.id.Namespace == "" {
		o.doubts.selector = o.doubts.selector || touch(tree.Keys("metadata"), "namespace")
	}
	if o.selection != nil && o.doubts.selector {
		o.selection = &selection{selector: labels.Nothing(), unknown: true}
	}
	if !o.HasPod() {
		return
	}
	o.doubts.scheduling = touch(o.pod.path.Child("spec"), "topologySpreadConstraints", "affinity")
	labelsPath := o.pod.path.Child("metadata", "labels")
	o.doubts.allLabels = fields.Cover(labelsPath)
	for _, label := range root.At(labelsPath).Entries() {
		if fields.Touch(labelsPath.Child(label.Key)) {
			o.doubts.labelKeys = append(o.doubts.labelKeys, label.Key)
		}
	}
}

func (o *Object) hasUnknownLabels() bool {
	return o.doubts.allLabels || len(o.doubts.labelKeys) > 0
}

// mayBeSelected reports whether the selector's verdict on the object's pods depends on a label that is unknown.
func (o *Object) mayBeSelected(selector labels.Selector) bool {
	requirements, selectable := selector.Requirements()
	depends := false
	for i := range requirements {
		if o.doubts.allLabels || slices.Contains(o.doubts.labelKeys, requirements[i].Key()) {
			depends = true
		} else if !requirements[i].Matches(o.pod.labels) {
			return false
		}
	}
	return selectable && depends
}

// linkUnknownPods notes whether a selector may select pods whose labels are unknown.
func (s *Scope) linkUnknownPods(holder *Object) {
	// With more of them, comparing each with each selector would take more than linear time.
	const mostCompared = 64
	if len(s.unknownPods) > mostCompared {
		holder.selection.open = true
		s.mayAllHaveBudgets = s.mayAllHaveBudgets || holder.budget != nil
		return
	}
	for _, other := range s.unknownPods {
		if holder.mayShareNamespace(other) && other.mayBeSelected(holder.selection.selector) {
			holder.selection.open = true
			other.pod.mayHaveBudget = other.pod.mayHaveBudget || holder.budget != nil
		}
	}
}

// namespaces is a set of them, in which an omitted one may be any.
type namespaces map[string]bool

func (n namespaces) add(o *Object) {
	n[o.namespace] = true
	n[anyNamespace] = true
}

func (n namespaces) mayHold(o *Object) bool {
	return slices.ContainsFunc(o.visibleNamespaces(), func(namespace string) bool { return n[namespace] })
}

// mayHaveBudget reports whether a budget may select the workload's pods, although none is known to.
func (o *Object) mayHaveBudget() bool {
	return o.pod.mayHaveBudget || o.scope.mayAllHaveBudgets && o.hasUnknownLabels() || o.scope.unreadBudgets.mayHold(o)
}

// countIsUnknown reports whether the workload's floor and ceiling rest on an unknown value.
func (o *Object) countIsUnknown() bool {
	if owner := o.scale.owner; owner != nil {
		return owner.doubts.count
	}
	return o.doubts.count || o.scope.unreadAutoscalers.mayHold(o)
}
