package update

import (
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/load/read"
)

func isUnknown(node *tree.Node) bool {
	return read.IsCiphertext(node) || unknown.IsPlaceholder(node.Str())
}

func byKey(entries []tree.Node) map[string]*tree.Node {
	index := make(map[string]*tree.Node, len(entries))
	for i := range entries {
		index[entries[i].Key] = &entries[i]
	}
	return index
}

func difference(path tree.Path, before, after *tree.Node) tree.Path {
	if isUnknown(before) || isUnknown(after) || tree.Equal(before, after) {
		return nil
	}
	if !before.Is(tree.Map) || !after.Is(tree.Map) {
		return path
	}
	for _, side := range []*tree.Node{after, before} {
		for _, entry := range side.Children {
			if found := difference(path.Child(entry.Key), before.Get(entry.Key), after.Get(entry.Key)); found != nil {
				return found
			}
		}
	}
	return nil
}
