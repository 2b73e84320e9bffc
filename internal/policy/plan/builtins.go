package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// These built-ins run for nearly every object or finding, so their usual case is spared the conversion
// that Call needs. Any other case goes to OPA.

// Equals is `==`.
func (*Heap) Equals(a, b Value) Value { return boolean(Equal(a, b)) }

// Differs is `!=`.
func (*Heap) Differs(a, b Value) Value { return boolean(!Equal(a, b)) }

// Less is `<`.
func (*Heap) Less(a, b Value) Value { return boolean(compare(a, b) < 0) }

// AtMost is `<=`.
func (*Heap) AtMost(a, b Value) Value { return boolean(compare(a, b) <= 0) }

// Greater is `>`.
func (*Heap) Greater(a, b Value) Value { return boolean(compare(a, b) > 0) }

// AtLeast is `>=`.
func (*Heap) AtLeast(a, b Value) Value { return boolean(compare(a, b) >= 0) }

// Member is `in`.
func (*Heap) Member(value, collection Value) Value { return boolean(holds(collection, value)) }

// Count is count.
func (h *Heap) Count(v Value) Value {
	if v.Kind < tree.List {
		return h.Call("count", v)
	}
	return h.Len(v)
}

func onStrings(test func(text, part string) bool, text, part Value) Value {
	if text.Kind != tree.String || part.Kind != tree.String {
		return nil
	}
	return boolean(test(text.Text, part.Text))
}

// StartsWith is startswith.
func (*Heap) StartsWith(text, prefix Value) Value { return onStrings(strings.HasPrefix, text, prefix) }

// EndsWith is endswith.
func (*Heap) EndsWith(text, suffix Value) Value { return onStrings(strings.HasSuffix, text, suffix) }

// Contains is contains.
func (*Heap) Contains(text, part Value) Value { return onStrings(strings.Contains, text, part) }

func (h *Heap) anyMatch(name string, test func(text, part string) bool, text, parts Value) Value {
	notString := func(part tree.Node) bool { return part.Kind != tree.String }
	if text.Kind != tree.String || parts.Kind != tree.List || slices.ContainsFunc(parts.Children, notString) {
		return h.Call(name, text, parts)
	}
	return boolean(slices.ContainsFunc(parts.Children, func(part tree.Node) bool { return test(text.Text, part.Text) }))
}

// AnyPrefixMatch is strings.any_prefix_match.
func (h *Heap) AnyPrefixMatch(text, prefixes Value) Value {
	return h.anyMatch("strings.any_prefix_match", strings.HasPrefix, text, prefixes)
}

// AnySuffixMatch is strings.any_suffix_match.
func (h *Heap) AnySuffixMatch(text, suffixes Value) Value {
	return h.anyMatch("strings.any_suffix_match", strings.HasSuffix, text, suffixes)
}

// IsArray is is_array.
func (*Heap) IsArray(v Value) Value { return boolean(v.Kind == tree.List) }

// Upper is upper.
func (h *Heap) Upper(text Value) Value {
	if text.Kind != tree.String {
		return nil
	}
	return h.scalar(tree.String, strings.ToUpper(text.Text))
}

// ConcatArrays is array.concat.
func (h *Heap) ConcatArrays(a, b Value) Value {
	if a.Kind != tree.List || b.Kind != tree.List {
		return nil
	}
	return h.joined(tree.List, a, b)
}

// ObjectGet is object.get.
func (*Heap) ObjectGet(object, key, fallback Value) Value {
	if object.Kind != tree.Map {
		return nil
	}
	if key.Kind == tree.List {
		for i := range key.Children {
			object = Dot(object, &key.Children[i])
		}
	} else {
		object = Dot(object, key)
	}
	if object == nil {
		return fallback
	}
	return object
}

// Sprintf is sprintf.
func (h *Heap) Sprintf(format, args Value) Value {
	if format.Kind != tree.String || args.Kind != tree.List {
		return nil
	}
	values := make([]any, len(args.Children))
	for i := range args.Children {
		if number, ok := args.Children[i].Int(); ok {
			values[i] = number
		} else if args.Children[i].Kind == tree.String {
			values[i] = args.Children[i].Text
		} else {
			return h.Call("sprintf", format, args)
		}
	}
	return h.scalar(tree.String, fmt.Sprintf(format.Text, values...))
}

// ObjectUnion is object.union.
func (h *Heap) ObjectUnion(a, b Value) Value {
	overlaps := func(entry tree.Node) bool { return a.Get(entry.Key) != nil }
	if a.Kind != tree.Map || b.Kind != tree.Map || slices.ContainsFunc(b.Children, overlaps) {
		return h.Call("object.union", a, b)
	}
	return h.joined(tree.Map, a, b)
}
