package plan

import (
	"strconv"

	"github.com/trellis/trellis/internal/core/tree"
)

// Heap makes the values of one evaluation. Nearly all of them die with it, so they come from a block that the next
// evaluation uses again. The zero value is ready.
type Heap struct {
	block []tree.Node
	used  int
}

// maxBlock is the most nodes that a block holds, so that one huge object does not leave a huge block behind.
const maxBlock = 4096

// Reset invalidates every value that the heap has made.
func (h *Heap) Reset() {
	clear(h.block[:h.used])
	h.used = 0
}

func (h *Heap) nodes(capacity int) []tree.Node {
	if h.used+capacity > len(h.block) {
		if len(h.block) >= maxBlock || capacity > maxBlock/4 {
			return make([]tree.Node, 0, capacity)
		}
		h.block = make([]tree.Node, min(4*(len(h.block)+capacity), maxBlock))
		h.used = 0
	}
	h.used += capacity
	return h.block[h.used-capacity : h.used-capacity : h.used]
}

func (h *Heap) node(kind tree.Kind, capacity int) Value {
	nodes := h.nodes(1 + capacity)[:1]
	nodes[0].Kind = kind
	nodes[0].Children = nodes[1:]
	return &nodes[0]
}

func (h *Heap) scalar(kind tree.Kind, text string) Value {
	node := &h.nodes(1)[:1][0]
	node.Kind = kind
	node.Text = text
	return node
}

// Int returns a whole number.
func (h *Heap) Int(n int) Value {
	return h.scalar(tree.Int, strconv.Itoa(n))
}

// Number returns the number that the text spells.
func (h *Heap) Number(text string) Value {
	if _, err := strconv.ParseInt(text, 10, 64); err != nil {
		return h.scalar(tree.Float, text)
	}
	return h.scalar(tree.Int, text)
}

// NewArray returns an empty array.
func (h *Heap) NewArray(capacity int) Value {
	return h.node(tree.List, capacity)
}

// NewObject returns an empty object.
func (h *Heap) NewObject(capacity int) Value {
	return h.node(tree.Map, capacity)
}

// NewSet returns an empty set.
func (h *Heap) NewSet() Value {
	return h.node(set, 0)
}

func (h *Heap) joined(kind tree.Kind, a, b Value) Value {
	both := h.node(kind, len(a.Children)+len(b.Children))
	both.Children = append(append(both.Children, a.Children...), b.Children...)
	return both
}

// Append adds an item to an array, or a member to a set.
func (h *Heap) Append(to, item Value) {
	if len(to.Children) == cap(to.Children) {
		to.Children = append(h.nodes(2*len(to.Children)+1), to.Children...)
	}
	to.Children = append(to.Children, *Seal(item))
	to.Children[len(to.Children)-1].Key = ""
	if to.Kind == set && len(to.Children) > 1 {
		to.Kind = openSet
	}
}

// Key returns the key of the item that Items gave at the index.
func (h *Heap) Key(collection, item Value, index int) Value {
	switch collection.Kind {
	case tree.List:
		return h.Int(index)
	case tree.Map:
		return h.scalar(tree.String, item.Key)
	default:
		return item
	}
}

// Len returns the size of a collection.
func (h *Heap) Len(v Value) Value {
	return h.Int(len(Seal(v).Children))
}

// JSON returns a copy of the value that outlives its heap, or nil if it is undefined or has a set in it.
func JSON(v Value) Value {
	if v == nil || IsSet(v) {
		return nil
	}
	copied := *v
	copied.Children = make([]tree.Node, len(v.Children))
	for i := range v.Children {
		child := JSON(&v.Children[i])
		if child == nil {
			return nil
		}
		copied.Children[i] = *child
	}
	return &copied
}
