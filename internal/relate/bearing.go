package relate

import (
	"reflect"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/relate/references"
)

// Bearing says which other objects must be known to tell what a change to one brings.
type Bearing uint8

// The bearings, from the narrowest.
const (
	OnItself Bearing = iota
	// OnWeighers is for what only a quota or a LimitRange of its namespace can mind.
	OnWeighers
	OnNamespace
	OnCluster
)

// Version is an object on one side of a change.
type Version struct {
	*Summary
	Root *tree.Node
}

// BearingOf holds for the built-in rules. Users' own may join any field with what is known of the neighbours.
func BearingOf(before, after Version) Bearing {
	switch {
	case !reflect.DeepEqual(before.fromElsewhere(), after.fromElsewhere()):
		return OnCluster
	case reflect.DeepEqual(before.Summary, after.Summary) && haveSameFacts(before, after):
		return OnItself
	case after.looksElsewhere():
		return OnCluster
	case isResizedClaim(before, after):
		return OnWeighers
	}
	return OnNamespace
}

func isResizedClaim(before, after Version) bool {
	size := tree.Keys("spec", "resources")
	return after.kind == "PersistentVolumeClaim" &&
		tree.Equal(before.Root.With(size, &tree.Node{}), after.Root.With(size, &tree.Node{}))
}

// haveSameFacts reports whether two versions with one summary differ only in fields on which no fact rests.
func haveSameFacts(before, after Version) bool {
	if after.needsOnlyTargets() && references.AreAlike(before.Root, after.Root, after.traits) {
		return true
	}
	private := []string{"image", "tag", "digest"}
	if !before.hasVariables() && !after.hasVariables() {
		private = append(private, "args", "command", "value")
	}
	return tree.Equal(withoutFields(*before.Root, private), withoutFields(*after.Root, private))
}

func (s *Summary) looksElsewhere() bool {
	isElsewhere := func(target identity) bool { return target.namespace != s.namespace && target.namespace != "" }
	return s.clusterScoped || s.monitor != nil || slices.ContainsFunc(s.named, isElsewhere)
}

// WeighsResources reports whether the object judges what others ask for. Its verdicts are certain only if no LimitRange
// can be out of sight.
func (s *Summary) WeighsResources() bool {
	return s.kind == limitRangeKind || s.kind == quotaKind || s.measuresPods()
}

// MayWeigh is for an object that weighs resources, and reports whether a change to another can alter its verdicts.
func (s *Summary) MayWeigh(other *Summary) bool {
	return s.mayShareNamespace(other) && (!s.measuresPods() || other.HasPod() || other.WeighsResources())
}

// fromElsewhere returns the summary without what only its own namespace can ask for.
func (s *Summary) fromElsewhere() Summary {
	seen := *s
	seen.scale, seen.budget, seen.resources = nil, nil, nil
	seen.singleWriter, seen.singlePod, seen.local = false, false, false
	if s.pod != nil {
		// A webhook of any namespace asks which pods serve it, and a selector which it may have meant.
		pod := *s.pod
		pod.resources, pod.mentioned, pod.count = podSummary{}.resources, nil, 0
		seen.pod = &pod
	}
	return seen
}

func (s *Summary) needsOnlyTargets() bool {
	return !slices.ContainsFunc(facts, func(f fact) bool { return f.key != referencesKey && f.appliesTo(s) })
}

// hasVariables reports whether a text may need a variable that another object supplies.
func (v Version) hasVariables() bool {
	for node := range v.Root.Descendants() {
		if strings.Contains(node.Text, "$(") {
			return true
		}
	}
	return false
}

// withoutFields drops the texts and the lists of texts with these keys, at any depth.
func withoutFields(node tree.Node, keys []string) *tree.Node {
	isNested := func(item tree.Node) bool { return item.Children != nil }
	children := node.Children
	node.Children = nil
	for _, child := range children {
		isText := child.Kind != tree.Map && !slices.ContainsFunc(child.Children, isNested)
		if !isText || !slices.Contains(keys, child.Key) {
			node.Children = append(node.Children, *withoutFields(child, keys))
		}
	}
	return &node
}
