package main

import (
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/trellis/trellis/internal/core/tree"
)

// withValue puts a value at a path whose lists exist, or with nil removes what is there.
func withValue(node *tree.Node, path tree.Path, value *tree.Node) *tree.Node {
	if len(path) == 0 {
		return value
	}
	if !node.IsSet() {
		node = &tree.Node{Kind: tree.Map}
	}
	var replacement []tree.Node
	if inner := withValue(node.Step(path[0]), path[1:], value); inner != nil {
		replacement = []tree.Node{*inner}
		replacement[0].Key = path[0].Key
	}
	if node.Step(path[0]) != nil {
		return replaced(node, path[:1], replacement)
	}
	grown := *node
	grown.Children = slices.Concat(node.Children, replacement)
	return &grown
}

// differences lists the outermost values that only one tree has, or that differ otherwise than in their contents.
func differences(path tree.Path, before, after *tree.Node) (paths []tree.Path) {
	switch {
	case tree.Equal(before, after):
	case before.Is(tree.Map) && after.Is(tree.Map):
		for _, entry := range after.Children {
			paths = append(paths, differences(path.Child(entry.Key), before.Get(entry.Key), &entry)...)
		}
		for _, entry := range before.Children {
			if after.Get(entry.Key) == nil {
				paths = append(paths, path.Child(entry.Key))
			}
		}
	case before.Is(tree.List) && after.Is(tree.List) && len(before.Children) == len(after.Children):
		for i := range after.Children {
			paths = append(paths, differences(path.Item(i), &before.Children[i], &after.Children[i])...)
		}
	default:
		paths = []tree.Path{path}
	}
	return paths
}

// edit returns a manifest with one change, which knows nothing of what may change. With what the server has stored of
// the manifest, it may also write out a default.
func (m *mutator) edit(object sample, stored *tree.Node) *tree.Node {
	own := newMutator([]sample{object}, 0)
	s := pick(m, own.sites...)
	switch roll := m.random.IntN(100); {
	case roll < 15 && stored != nil:
		filled := slices.DeleteFunc(differences(nil, object.root, stored), func(path tree.Path) bool {
			return object.root.At(path) != nil || path[0].Key == "status" || path[0].Key == "metadata"
		})
		if len(filled) > 0 {
			path := pick(m, filled...)
			return withValue(object.root, path, stored.At(path))
		}
	case roll < 20:
		if entry, exists := m.inventField(site{base: object, node: object.root}); exists {
			return withValue(object.root, tree.Keys(entry.Key), &entry)
		}
	case roll < 35:
		if quantity, err := resource.ParseQuantity(s.node.Str()); err == nil {
			amount := quantity.MilliValue() * pick[int64](m, 2, 2, 1, 4) / 2
			return s.set(tree.Node{Kind: tree.String, Text: strconv.FormatInt(amount, 10) + "m"}).apply()
		}
	}
	// An earlier change may have made a field that no other manifest has.
	for role, values := range own.peers {
		if m.peers[role] == nil {
			m.peers[role] = values
		}
	}
	return m.mutate(s).apply()
}
