package tree

// Up to this many entries a scan beats an index.
const unindexedMap = 64

// Index follows paths through one tree, in a time that does not grow with the size of its maps.
// The zero value is ready for use, by one goroutine at a time.
type Index map[*Node]map[string]*Node

// Trail appends the root and the value after each step of the path, as far as those exist.
func (x *Index) Trail(trail []*Node, root *Node, path Path) []*Node {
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

func (x *Index) step(node *Node, step Step) *Node {
	if len(node.Entries()) <= unindexedMap || step.Index >= 0 {
		return node.Step(step)
	}
	if *x == nil {
		*x = Index{}
	}
	entries := (*x)[node]
	if entries == nil {
		entries = make(map[string]*Node, len(node.Children))
		for i := range node.Children {
			entries[node.Children[i].Key] = &node.Children[i]
		}
		(*x)[node] = entries
	}
	return entries[step.Key]
}
