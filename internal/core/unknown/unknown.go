// Package unknown keeps track of the fields of an object whose values cannot be known.
package unknown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// Fields are those of one object. No rule judges them, and no fix writes to them.
type Fields struct {
	// written are the values that could not be read, and the placeholders.
	written *tree.PathSet
	// all also has the fields that a misspelt or misplaced key was meant for.
	all *tree.PathSet
}

// With adds the fields that a decoder could not fill.
func (f Fields) With(root *tree.Node, paths ...tree.Path) Fields {
	for _, path := range paths {
		if root.At(path) != nil {
			f.written = f.written.With(path)
		}
	}
	f.all = f.all.With(paths...)
	return f
}

// MayHavePlaceholders is a quick test of whether WithPlaceholders can find any in a document's text.
func MayHavePlaceholders(text []byte) bool {
	return bytes.IndexByte(text, '$') >= 0 || bytes.Contains(text, []byte("{{"))
}

// WithPlaceholders returns the fields with the strings that another tool has yet to fill in.
func (f Fields) WithPlaceholders(root *tree.Node) Fields {
	f = Fields{written: f.written.Clone(), all: f.all.Clone()}
	var path tree.Path
	var visit func(node *tree.Node)
	visit = func(node *tree.Node) {
		if IsPlaceholder(node.Str()) {
			f.written = f.written.With(path)
			f.all = f.all.With(path)
		}
		for i := range node.Children {
			step := tree.Step{Index: i}
			if node.Kind == tree.Map {
				step = tree.Step{Key: node.Children[i].Key, Index: -1}
			}
			path = append(path, step)
			visit(&node.Children[i])
			path = path[:len(path)-1]
		}
	}
	visit(root)
	return f
}

// IsPlaceholder reports whether another tool has yet to fill in the text, or a part of it.
func IsPlaceholder(text string) bool {
	return strings.HasPrefix(text, "$") || strings.Contains(text, "${") || strings.Contains(text, "{{")
}

// Touch reports whether the field, or anything in it or round it, is unknown.
func (f Fields) Touch(path tree.Path) bool {
	return f.all.Touches(path)
}

// Cover reports whether the field is unknown as a whole.
func (f Fields) Cover(path tree.Path) bool {
	return f.all.Covers(path)
}

// Undermine reports whether a rule's finding at the path is a judgement on a value that is written and unknown.
func (f Fields) Undermine(path tree.Path) bool {
	if f.written == nil {
		return false
	}
	if f.written.Covers(path) {
		return true
	}
	// A container inherits from the pod's security context.
	at := slices.IndexFunc(path, func(step tree.Step) bool { return step.Key == "securityContext" })
	if at < 0 {
		return false
	}
	// A list of additions is no better for one item that is unknown.
	isField := at+1 < len(path) && path[len(path)-1].Key != "add"
	if isField && f.written.Touches(path) {
		return true
	}
	inContainer := at >= 2 && path[at-1].Index >= 0
	if !inContainer {
		return false
	}
	inherited := slices.Concat(path[:at-2], path[at:])
	return f.written.Covers(inherited) || isField && f.written.Touches(inherited)
}

// Obstruct reports whether one of the edits would replace an unknown value, or write into one.
func (f Fields) Obstruct(edits []finding.Edit) bool {
	return slices.ContainsFunc(edits, func(edit finding.Edit) bool {
		switch edit.Op {
		case finding.Set, finding.Remove:
			return f.Touch(edit.Path)
		case finding.Append:
			return f.Cover(edit.Path)
		default:
			return false
		}
	})
}
