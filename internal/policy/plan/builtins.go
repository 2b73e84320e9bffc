package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/tree"
)

// These built-ins run for nearly every object or finding, so their usual case is spared the conversion
// that Call needs. Any other case goes to OPA.

// Equals is `==`.
func Equals(a, b Value) Value { return boolean(Equal(a, b)) }

// Differs is `!=`.
func Differs(a, b Value) Value { return boolean(!Equal(a, b)) }

// Less is `<`.
func Less(a, b Value) Value { return boolean(compare(a, b) < 0) }

// AtMost is `<=`.
func AtMost(a, b Value) Value { return boolean(compare(a, b) <= 0) }

// Greater is `>`.
func Greater(a, b Value) Value { return boolean(compare(a, b) > 0) }

// AtLeast is `>=`.
func AtLeast(a, b Value) Value { return boolean(compare(a, b) >= 0) }

// Member is `in`.
func Member(value, collection Value) Value { return boolean(holds(collection, value)) }

// Count is count.
func Count(v Value) Value {
	if v.Kind < tree.List {
		return Call("count", v)
	}
	return Len(v)
}

func onStrings(test func(text, part string) bool, text, part Value) Value {
	if text.Kind != tree.String || part.Kind != tree.String {
		return nil
	}
	return boolean(test(text.Text, part.Text))
}

// StartsWith is startswith.
func StartsWith(text, prefix Value) Value { return onStrings(strings.HasPrefix, text, prefix) }

// EndsWith is endswith.
func EndsWith(text, suffix Value) Value { return onStrings(strings.HasSuffix, text, suffix) }

// Contains is contains.
func Contains(text, part Value) Value { return onStrings(strings.Contains, text, part) }

// Upper is upper.
func Upper(text Value) Value {
	if text.Kind != tree.String {
		return nil
	}
	return str(strings.ToUpper(text.Text))
}

// ConcatArrays is array.concat.
func ConcatArrays(a, b Value) Value {
	if a.Kind != tree.List || b.Kind != tree.List {
		return nil
	}
	return &tree.Node{Kind: tree.List, Children: slices.Concat(a.Children, b.Children)}
}

// ObjectGet is object.get.
func ObjectGet(object, key, fallback Value) Value {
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
func Sprintf(format, args Value) Value {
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
			return Call("sprintf", format, args)
		}
	}
	return str(fmt.Sprintf(format.Text, values...))
}

// ObjectUnion is object.union.
func ObjectUnion(a, b Value) Value {
	overlaps := func(entry tree.Node) bool { return a.Get(entry.Key) != nil }
	if a.Kind != tree.Map || b.Kind != tree.Map || slices.ContainsFunc(b.Children, overlaps) {
		return Call("object.union", a, b)
	}
	return &tree.Node{Kind: tree.Map, Children: slices.Concat(a.Children, b.Children)}
}
