package update

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
)

// difference returns the deepest place, at or in the field, that surely differs, or nil.
// It passes over the fields that may change, whose paths have no indices, such as spec.containers.image.
func (u *update) difference(field tree.Path, mayChange ...string) tree.Path {
	return search{u, mayChange}.in(field, u.before.At(field), u.after.At(field))
}

type search struct {
	*update
	mayChange []string
}

func (s search) in(path tree.Path, before, after *tree.Node) tree.Path {
	if tree.Equal(before, after) || slices.Contains(s.mayChange, withoutIndices(path)) {
		return nil
	}
	switch {
	case isUnknown(before) || isUnknown(after):
		if !s.differDespiteUnknown(path, before, after) {
			return nil
		}
	case before.Is(tree.List) && after.Is(tree.List):
		return s.inLists(path, before.Children, after.Children)
	case len(before.Entries())+len(after.Entries()) > 0:
		// A map that only one side has, and that is not empty, stands or falls with its entries.
		return s.inMaps(path, before.Entries(), after.Entries())
	}
	return s.ifSure(path)
}

func (s search) inMaps(path tree.Path, before, after []tree.Node) tree.Path {
	old, current := byKey(before), byKey(after)
	all := slices.Concat(after, before)
	keysAreKnown := !slices.ContainsFunc(all, func(entry tree.Node) bool {
		return unknown.IsPlaceholder(entry.Key) && (old[entry.Key] == nil || current[entry.Key] == nil)
	})
	for i, entry := range all {
		isInBoth := old[entry.Key] != nil && current[entry.Key] != nil
		if isInBoth && i >= len(after) || !isInBoth && !keysAreKnown {
			continue
		}
		if found := s.in(path.Child(entry.Key), old[entry.Key], current[entry.Key]); found != nil {
			return found
		}
	}
	return nil
}

// inLists blames the item that came or went, and not its neighbours, which have only moved.
func (s search) inLists(path tree.Path, before, after []tree.Node) tree.Path {
	shared := min(len(before), len(after))
	first := 0
	for ; first < shared; first++ {
		found := s.in(path.Item(first), &before[first], &after[first])
		if found != nil && len(before) == len(after) {
			return found
		}
		if found != nil {
			break
		}
	}
	switch {
	case len(after) > len(before):
		return s.ifSure(path.Item(first))
	case len(after) < len(before):
		return s.ifSure(path)
	default:
		return nil
	}
}

// differDespiteUnknown holds for a key that comes or goes in a map of the author's own keys, and for texts whose known
// parts differ. Anywhere else, a placeholder may stand for the default or for another spelling.
func (s search) differDespiteUnknown(path tree.Path, before, after *tree.Node) bool {
	if before == nil || after == nil {
		return isLabel(path) || slices.Contains([]string{"data", "binaryData", "parameters"}, parentKey(path))
	}
	isEncoded := s.kind == "Secret" && path[0].Key == "data"
	return !isEncoded && !s.flaws().undecoded.Touches(path) && surelyDiffer(before, after)
}

// ifSure passes over what follows from a difference elsewhere, and what either side has got wrong.
func (s search) ifSure(path tree.Path) tree.Path {
	written := s.writtenPath(path)
	isDerived := s.written.before.At(written) == nil && s.written.after.At(written) == nil
	// A pull policy is missing only where the image's tag is unknown.
	lacksPolicy := lastKey(path) == "imagePullPolicy" && (s.before.At(path) == nil || s.after.At(path) == nil)
	if isDerived || lacksPolicy || s.followsSelector(path) || s.isFlawed(path) {
		return nil
	}
	return path
}

// followsSelector recognises a label that has changed along with the selector, as Kustomize has it.
func (u *update) followsSelector(path tree.Path) bool {
	label := tree.Keys("spec", "selector", "matchLabels", lastKey(path))
	return parentKey(path) == "labels" && u.refusesSelector && !tree.Equal(u.before.At(label), u.after.At(label))
}

// writtenPath finds the spelling that a manifest has for a field with two.
func (u *update) writtenPath(path tree.Path) tree.Path {
	other := slices.Clone(path)
	switch {
	case u.kind == "Secret" && path[0].Key == "data":
		other[0].Key = "stringData"
		if u.written.after.At(other) != nil {
			return other
		}
	case lastKey(path) == "serviceAccountName":
		other[len(other)-1].Key = "serviceAccount"
	}
	if u.written.after.At(path) == nil && (u.written.after.At(other) != nil || u.written.before.At(other) != nil) {
		return other
	}
	return path
}

func byKey(entries []tree.Node) map[string]*tree.Node {
	index := make(map[string]*tree.Node, len(entries))
	for i := range entries {
		index[entries[i].Key] = &entries[i]
	}
	return index
}

func withoutIndices(path tree.Path) string {
	var keys []string
	for _, step := range path {
		if step.Index < 0 {
			keys = append(keys, step.Key)
		}
	}
	return strings.Join(keys, ".")
}

func lastKey(path tree.Path) string {
	if len(path) == 0 {
		return ""
	}
	return path[len(path)-1].Key
}

func parentKey(path tree.Path) string {
	return lastKey(path[:len(path)-1])
}

func isLabel(path tree.Path) bool {
	return slices.Contains([]string{"labels", "matchLabels", "nodeSelector"}, parentKey(path))
}
