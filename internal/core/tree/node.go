// Package tree parses YAML and JSON into values that mean what they mean to
// kubectl and that remember where each key was written.
package tree

import (
	"slices"
	"strconv"
)

// Kind is the JSON type of a value.
type Kind uint8

// The kinds of value. A number is an Int when it is whole and fits 64 bits, however it was spelt.
const (
	Null Kind = iota
	Bool
	Int
	Float
	String
	List
	Map
)

// String names the kind for a message, with its article.
func (k Kind) String() string {
	return [...]string{"null", "a boolean", "an integer", "a number", "a string", "a list", "a map"}[k]
}

// Style is how a value was written.
type Style uint8

// The styles. Plain is an unquoted scalar or an indented collection; all of JSON is Quoted, Flow or Plain.
const (
	Plain Style = iota
	Quoted
	Literal
	Folded
	Flow
)

// Position is a place in a file. Both parts start at 1, and columns count characters.
type Position struct {
	Line, Column int32
}

// Compare orders positions as they come in a file.
func (p Position) Compare(other Position) int {
	if p.Line != other.Line {
		return int(p.Line - other.Line)
	}
	return int(p.Column - other.Column)
}

// Node is a value with aliases and merge keys resolved. Its methods accept nil, which stands for a missing value.
// Aliases share their children, so treat a parsed tree as read-only.
type Node struct {
	// Key is the name of this entry in its map.
	Key string
	// Text is a string's content, or the JSON spelling of a number or boolean.
	Text string
	// Children are the items of a list, or the entries of a map in the order written, each key once.
	Children []Node
	// KeyPos is where the key, the list item or the document starts.
	KeyPos Position
	// Pos is where the value's text starts: for an alias, at its anchor.
	Pos   Position
	Kind  Kind
	Style Style
	// Shared says that the value's text has several users: it is an alias, a merged entry or an anchor in use.
	// It is not repeated on the values inside.
	Shared bool
}

// Is reports whether the value exists and is of the kind.
func (n *Node) Is(kind Kind) bool {
	return n != nil && n.Kind == kind
}

// IsSet reports whether the value exists and is not null.
func (n *Node) IsSet() bool {
	return n != nil && n.Kind != Null
}

// Get follows keys through maps.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		n = n.entry(key)
	}
	return n
}

func (n *Node) entry(key string) *Node {
	if n.Is(Map) {
		for i := range n.Children {
			if n.Children[i].Key == key {
				return &n.Children[i]
			}
		}
	}
	return nil
}

// Items returns the items of a list, and nothing for any other value.
func (n *Node) Items() []Node {
	if !n.Is(List) {
		return nil
	}
	return n.Children
}

// Entries returns the entries of a map, and nothing for any other value.
func (n *Node) Entries() []Node {
	if !n.Is(Map) {
		return nil
	}
	return n.Children
}

// Str returns the content of a string, and "" for any other value.
func (n *Node) Str() string {
	if !n.Is(String) {
		return ""
	}
	return n.Text
}

// Int returns the value of an integer.
func (n *Node) Int() (int64, bool) {
	if !n.Is(Int) {
		return 0, false
	}
	value, err := strconv.ParseInt(n.Text, 10, 64)
	return value, err == nil
}

// True reports whether the value is the boolean true.
func (n *Node) True() bool {
	return n.Is(Bool) && n.Text == "true"
}

// Without returns a copy of a map that lacks the keys.
func (n *Node) Without(keys ...string) *Node {
	rest := *n
	rest.Children = slices.DeleteFunc(slices.Clone(n.Children), func(entry Node) bool {
		return slices.Contains(keys, entry.Key)
	})
	return &rest
}

// With returns a copy that has the value at the path. What is missing on the way, or of another kind, is made anew.
func (n *Node) With(path Path, value *Node) *Node {
	if len(path) == 0 {
		return value
	}
	step := path[0]
	changed := &Node{Kind: List, Children: slices.Clone(n.Items())}
	at := step.Index
	if at < 0 {
		changed = &Node{Kind: Map, Children: slices.Clone(n.Entries())}
		if at = slices.IndexFunc(changed.Children, func(entry Node) bool { return entry.Key == step.Key }); at < 0 {
			at = len(changed.Children)
		}
	}
	if n != nil {
		changed.KeyPos, changed.Pos = n.KeyPos, n.Pos
	}
	changed.Children = append(changed.Children, make([]Node, max(at+1-len(changed.Children), 0))...)
	changed.Children[at] = *changed.Children[at].With(path[1:], value)
	changed.Children[at].Key = step.Key
	return changed
}
