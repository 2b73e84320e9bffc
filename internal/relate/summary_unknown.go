package relate

import (
	"slices"
	"sync"

	"github.com/trellis/trellis/internal/core/finding"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/validate/decode"
)

// unknownParts say which parts of a summary rest on unknown values. A fact that needs such a part is left out.
type unknownParts struct {
	// count is a workload's replicas, an autoscaler's bounds or a budget's.
	count bool
	// selector is what the object selects or targets.
	selector bool
	// scheduling is a pod's spread and affinity.
	scheduling bool
	// strategy is a workload's way to update.
	strategy bool
	// allLabels is the pod's labels as a whole.
	allLabels bool
	// ownLabels is any of the object's own.
	ownLabels bool
}

// specFields lists keys under spec by what rests on them.
type specFields struct {
	count, selector, strategy []string
	// customCount are the keys of count that custom resources have, whose type no decoder has checked.
	customCount []string
}

// fieldsOfAllKinds gathers them from the table of kinds.
var fieldsOfAllKinds = sync.OnceValue(func() specFields {
	fields := specFields{count: []string{"replicas"}, selector: []string{"selector"}, customCount: []string{"replicas"}}
	add := func(list *[]string, keys ...string) {
		for _, key := range keys {
			if !slices.Contains(*list, key) {
				*list = append(*list, key)
			}
		}
	}
	for row := range kinds.AllTraits() {
		if row.Count() == kinds.Scaled {
			add(&fields.strategy, row.Pods.Update.Strategy)
		}
		if row.Selects != nil {
			add(&fields.selector, row.Selects.Field)
			add(&fields.count, row.Selects.Bounds...)
		}
		if row.Scales != nil {
			add(&fields.selector, row.Scales.Target)
			add(&fields.count, row.Scales.Floor, row.Scales.Ceiling)
			if !kinds.BuiltInGroup(row.Groups[0]) {
				add(&fields.customCount, row.Scales.Floor, row.Scales.Ceiling)
			}
		}
	}
	return fields
})

// UnknownFields returns what cannot be read in a custom resource of which a summary needs more than its identity.
func UnknownFields(root *tree.Node) []tree.Path {
	var paths []tree.Path
	for _, key := range fieldsOfAllKinds().customCount {
		if value := root.Get("spec", key); value.IsSet() && int32At(value) == nil {
			paths = append(paths, tree.Keys("spec", key))
		}
	}
	id := finding.Identify(root)
	pods := kinds.TraitsOf(kinds.GroupOf(id.APIVersion), id.Kind).Pods
	if pods == nil || pods.Typed != nil || root.At(pods.Template) == nil {
		return paths
	}
	for _, inner := range decode.ForRelease(root.At(pods.Template), &corev1.PodTemplateSpec{}, 0).Unknown() {
		paths = append(paths, slices.Concat(pods.Template, inner))
	}
	return paths
}

// readUnknownParts needs the rest of the summary to have been read.
func (s *Summary) readUnknownParts(root *tree.Node, fields unknown.Fields) {
	if fields == (unknown.Fields{}) {
		return
	}
	anyUnknown := func(under tree.Path, keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return fields.Touch(under.Child(key)) })
	}
	spec := tree.Keys("spec")
	keys := fieldsOfAllKinds()
	s.unknown = unknownParts{
		count:     anyUnknown(spec, keys.count...),
		selector:  anyUnknown(spec, keys.selector...),
		strategy:  anyUnknown(spec, keys.strategy...),
		ownLabels: anyUnknown(tree.Keys("metadata"), "labels"),
	}
	if s.budget != nil && !s.namesNamespace && anyUnknown(tree.Keys("metadata"), "namespace") {
		s.unknown.selector = true
	}
	if s.selector != nil && s.unknown.selector {
		s.selector = new(undecidableSelector())
	}
	if !s.HasPod() {
		return
	}
	template := s.traits.Pods.Template
	s.unknown.scheduling = anyUnknown(template.Child("spec"), "topologySpreadConstraints", "affinity")
	labelsPath := template.Child("metadata", "labels")
	s.unknown.allLabels = fields.Cover(labelsPath)
	for _, entry := range root.At(labelsPath).Entries() {
		if anyUnknown(labelsPath, entry.Key) {
			s.pod.unknownLabels = append(s.pod.unknownLabels, entry.Key)
		}
	}
}

func (s *Summary) hasUnknownLabels() bool {
	return s.unknown.allLabels || s.pod != nil && len(s.pod.unknownLabels) > 0
}

// mayBeSelected reports whether the selector's verdict on the object's pods depends on a label that is unknown.
func (s *Summary) mayBeSelected(selector labels.Selector) bool {
	requirements, selectable := selector.Requirements()
	depends := false
	for i := range requirements {
		if s.unknown.allLabels || slices.Contains(s.pod.unknownLabels, requirements[i].Key()) {
			depends = true
		} else if !requirements[i].Matches(&s.pod.labels) {
			return false
		}
	}
	return selectable && depends
}
