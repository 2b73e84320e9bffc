package manifest

import (
	"slices"

	"github.com/trellis/trellis/internal/core/tree"
)

// places are paths in which [*] stands for every item of a list.
type places []tree.Path

func placesOf(paths ...string) (all places) {
	for _, path := range paths {
		all = append(all, tree.ParsePath(path))
	}
	return all
}

// placed is a value and the path to it.
type placed struct {
	*tree.Node
	path tree.Path
}

// find returns the values at the places below the node, whose own path is given.
func (p places) find(node *tree.Node, path tree.Path) (found []placed) {
	for _, place := range p {
		found = appendPlaced(found, node, path, place)
	}
	return found
}

func appendPlaced(found []placed, node *tree.Node, path, rest tree.Path) []placed {
	keys := rest
	if list := slices.IndexFunc(rest, func(step tree.Step) bool { return step.Key == "*" }); list >= 0 {
		keys = rest[:list]
	}
	node = node.At(keys)
	if !node.IsSet() {
		return found
	}
	path = slices.Concat(path, keys)
	if len(keys) == len(rest) {
		return append(found, placed{node, path})
	}
	items := node.Items()
	for i := range items {
		found = appendPlaced(found, &items[i], path.Item(i), rest[len(keys)+1:])
	}
	return found
}
