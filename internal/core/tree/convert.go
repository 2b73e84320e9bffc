package tree

import (
	"encoding/json"
	"slices"
	"strings"
)

// JSON writes the value with its keys in the order written.
func (n *Node) JSON() []byte {
	return n.AppendJSON(nil)
}

// MarshalJSON writes the value as JSON does.
func (n *Node) MarshalJSON() ([]byte, error) {
	return n.JSON(), nil
}

// AppendJSON adds what JSON writes.
func (n *Node) AppendJSON(out []byte) []byte {
	switch {
	case !n.IsSet():
		return append(out, "null"...)
	case n.Kind == String:
		return AppendQuoted(out, n.Text)
	case n.Kind != List && n.Kind != Map:
		return append(out, n.Text...)
	}
	brackets := "[]"
	if n.Kind == Map {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i := range n.Children {
		if i > 0 {
			out = append(out, ',')
		}
		if n.Kind == Map {
			out = append(AppendQuoted(out, n.Children[i].Key), ':')
		}
		out = n.Children[i].AppendJSON(out)
	}
	return append(out, brackets[1])
}

// AppendQuoted writes a string as encoding/json does, which it spares the many that need no escapes.
func AppendQuoted(out []byte, text string) []byte {
	isSpecial := func(r rune) bool {
		return r < ' ' || r > '~' || r == '"' || r == '\\' || r == '<' || r == '>' || r == '&'
	}
	if !strings.ContainsFunc(text, isSpecial) {
		return append(append(append(out, '"'), text...), '"')
	}
	quoted, _ := json.Marshal(text) // A string always encodes.
	return append(out, quoted...)
}

// Value returns the value as encoding/json decodes it, with numbers as json.Number.
func (n *Node) Value() any {
	switch {
	case !n.IsSet():
		return nil
	case n.Kind == Bool:
		return n.True()
	case n.Kind == String:
		return n.Text
	case n.Kind == List:
		items := make([]any, len(n.Children))
		for i := range n.Children {
			items[i] = n.Children[i].Value()
		}
		return items
	case n.Kind == Map:
		entries := make(map[string]any, len(n.Children))
		for i := range n.Children {
			entries[n.Children[i].Key] = n.Children[i].Value()
		}
		return entries
	default:
		return json.Number(n.Text)
	}
}

// From returns the tree of what encoding/json writes for the value. Its positions mean nothing.
func From(value any) (*Node, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	doc := Document{Text: text, Line: 1}
	if err := doc.parseJSON(text, 1); err != nil {
		return nil, err
	}
	return doc.Root, nil
}

// Equal reports whether two values mean the same, whatever their style, position and order of keys.
func Equal(a, b *Node) bool {
	if a == nil || b == nil {
		return a == b
	}
	if a.Kind != b.Kind || a.Text != b.Text || len(a.Children) != len(b.Children) {
		return false
	}
	left, right := a.Children, b.Children
	if a.Kind == Map && !slices.EqualFunc(left, right, func(x, y Node) bool { return x.Key == y.Key }) {
		left, right = sortedByKey(left), sortedByKey(right)
	}
	for i := range left {
		if a.Kind == Map && left[i].Key != right[i].Key || !Equal(&left[i], &right[i]) {
			return false
		}
	}
	return true
}

func sortedByKey(entries []Node) []Node {
	return slices.SortedFunc(slices.Values(entries), func(a, b Node) int { return strings.Compare(a.Key, b.Key) })
}
