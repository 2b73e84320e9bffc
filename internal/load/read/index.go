package read

import "github.com/trellis/trellis/internal/core/tree"

// Up to this many entries a scan beats an index.
const smallMap = 64

// Index follows paths through one tree, in a time that does not grow with the size of its maps.
// The zero value is ready for use, by one goroutine at a time.
type Index map[*tree.Node]map[string]*tree.Node

// Trail appends the root and the value after each step of the path, as far as those exist.
func (x *Index) Trail(trail []*tree.Node, root *tree.Node, path tree.Path) []*tree.Node {
	trail = append(trail, root)
	for _, step := range path {
		next := x.step(trail[len(trail)-1], step)
		if next == nil {
			break
		}
		trail = append(trail, next)
	}
	return trail
}

func (x *Index) step(node *tree.Node, step tree.Step) *tree.Node {
	if len(node.Entries()) <= smallMap || step.Index >= 0 {
		return node.Step(step)
	}
	if *x == nil {
		*x = Index{}
	}
	entries := (*x)[node]
	if entries == nil {
		entries = make(map[string]*tree.Node, len(node.Children))
		for i := range node.Children {
			entries[node.Children[i].Key] = &node.Children[i]
		}
		(*x)[node] = entries
	}
	return entries[step.Key]
}
