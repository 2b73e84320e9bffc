package tree

import "iter"

// Descendants yields a value and all that it holds, level by level.
func (n *Node) Descendants() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for pending := []*Node{n}; n != nil && len(pending) > 0; pending = pending[1:] {
			if !yield(pending[0]) {
				return
			}
			for i := range pending[0].Children {
				pending = append(pending, &pending[0].Children[i])
			}
		}
	}
}

// Texts lists the strings and numbers in a value.
func (n *Node) Texts() []string {
	var texts []string
	for inner := range n.Descendants() {
		if inner.Kind != Bool && inner.Text != "" {
			texts = append(texts, inner.Text)
		}
	}
	return texts
}

// PathTo returns the way down to one of the value's own descendants, or nil for any other.
func (n *Node) PathTo(wanted *Node) Path {
	if n == wanted {
		return Path{}
	}
	for i := range n.Children {
		if rest := n.Children[i].PathTo(wanted); rest != nil {
			if n.Kind == Map {
				return append(Keys(n.Children[i].Key), rest...)
			}
			return append(Path{{Index: i}}, rest...)
		}
	}
	return nil
}
