package update

import (
	"slices"
	"strconv"

	"github.com/trellis/trellis/internal/core/tree"
)

// fields is a map whose list of entries is a copy, and so may be changed. The values in it are still shared.
type fields struct {
	*tree.Node
}

func text(value string) *tree.Node {
	return &tree.Node{Kind: tree.String, Text: value}
}

func number(value int) *tree.Node {
	return &tree.Node{Kind: tree.Int, Text: strconv.Itoa(value)}
}

func boolean(value bool) *tree.Node {
	return &tree.Node{Kind: tree.Bool, Text: strconv.FormatBool(value)}
}

func emptyMap() *tree.Node {
	return &tree.Node{Kind: tree.Map}
}

func list(items ...*tree.Node) *tree.Node {
	node := &tree.Node{Kind: tree.List}
	for _, item := range items {
		node.Children = append(node.Children, *item)
		node.Children[len(node.Children)-1].Key = ""
	}
	return node
}

// set does nothing without a value.
func (f fields) set(key string, value *tree.Node) {
	if !value.IsSet() {
		return
	}
	entry := *value
	entry.Key = key
	if old := f.Get(key); old != nil {
		*old = entry
	} else {
		f.Children = append(f.Children, entry)
	}
}

// fill sets a field that is missing.
func (f fields) fill(key string, value *tree.Node) {
	if !f.Get(key).IsSet() {
		f.set(key, value)
	}
}

// fillFrom gives one map the entries of another that it lacks.
func (f fields) fillFrom(key, source string) {
	entries := f.Get(source).Entries()
	if len(entries) == 0 {
		return
	}
	target := f.open(key)
	present := byKey(target.Children)
	for _, entry := range entries {
		if present[entry.Key] == nil {
			target.Children = append(target.Children, entry)
		}
	}
}

func (f fields) remove(keys ...string) {
	f.Children = slices.DeleteFunc(f.Children, func(entry tree.Node) bool { return slices.Contains(keys, entry.Key) })
}

// open returns the map at the keys for changing, and makes it if it is missing.
// Changes to anything that is not a map are lost.
func (f fields) open(keys ...string) fields {
	for _, key := range keys {
		f.fill(key, emptyMap())
		f = opened(f.Get(key))
	}
	return f
}

// items returns the maps in a list for changing.
func (f fields) items(key string) []fields {
	holder := f.Get(key)
	if !holder.Is(tree.List) {
		return nil
	}
	holder.Children = slices.Clone(holder.Children)
	items := make([]fields, len(holder.Children))
	for i := range items {
		items[i] = opened(&holder.Children[i])
	}
	return items
}

func opened(node *tree.Node) fields {
	if !node.Is(tree.Map) {
		return fields{emptyMap()}
	}
	node.Children = slices.Clone(node.Children)
	return fields{node}
}

func (f fields) has(key, value string) bool {
	return f.Get(key).Str() == value
}
