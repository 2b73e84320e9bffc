package argo

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
)

// places remembers where values were written. An adopted node has its index here in place of a line, so its origin
// goes along when it is copied, merged or filled in. A node with index 0 was written nowhere.
type places struct {
	origins []func() render.Origin
}

func newPlaces(fallback func() render.Origin) *places {
	return &places{origins: []func() render.Origin{fallback}}
}

// adopt returns a copy whose nodes know their origins.
func (p *places) adopt(root *tree.Node, locate func(tree.Path) render.Origin) *tree.Node {
	var copyOf func(node tree.Node, path tree.Path) tree.Node
	copyOf = func(node tree.Node, path tree.Path) tree.Node {
		node.Pos = tree.Position{Line: int32(len(p.origins))}
		p.origins = append(p.origins, func() render.Origin { return locate(path) })
		node.Children = slices.Clone(node.Children)
		for i, child := range node.Children {
			if node.Kind == tree.Map {
				node.Children[i] = copyOf(child, path.Child(child.Key))
			} else {
				node.Children[i] = copyOf(child, path.Item(i))
			}
		}
		return node
	}
	if root == nil {
		return nil
	}
	return new(copyOf(*root, nil))
}

func (p *places) of(node *tree.Node) render.Origin {
	if node == nil {
		return p.origins[0]()
	}
	return p.origins[node.Pos.Line]()
}

// locator finds the fields of an adopted value.
func (p *places) locator(root *tree.Node) func(tree.Path) render.Origin {
	return func(path tree.Path) render.Origin {
		node, _ := root.Nearest(path)
		return p.of(node)
	}
}

// object makes a rendered object of an adopted value.
func (p *places) object(root *tree.Node) (render.Object, error) {
	doc := &tree.Document{Text: root.JSON(), Line: 1}
	return render.Object{Document: doc, Locate: p.locator(root)}, doc.Parse()
}

// parse reads the YAML in an adopted string. Its result is nil for an empty text.
func (p *places) parse(text *tree.Node) (*tree.Node, error) {
	docs, err := tree.ParseAll([]byte(text.Str()))
	if err != nil {
		return nil, err
	}
	root := render.First(docs).Root
	return p.adopt(root, func(path tree.Path) render.Origin {
		node, _ := root.Nearest(path)
		return inBlock(p.of(text), text.Text, node.KeyPos)
	}), nil
}

// inBlock moves the origin of a string to a position in its text, if the file has that text line by line.
func inBlock(at render.Origin, text string, inside tree.Position) render.Origin {
	if at.Document == nil || at.Remote != "" {
		return at
	}
	for block := range at.Document.Root.Descendants() {
		if block.KeyPos != at.Pos || block.Style != tree.Literal ||
			strings.Count(block.Text, "\n") != strings.Count(text, "\n") {
			continue
		}
		lines := tree.LinesOf(string(at.Document.Text), at.Document.Line)
		if pos, found := lines.InBlock(block.Pos.Line, tree.LinesOf(block.Text, 1), inside); found {
			at.Pos = pos
		}
		break
	}
	return at
}

// textAt returns a string that stands where another value does.
func textAt(place *tree.Node, key, text string) tree.Node {
	return tree.Node{Kind: tree.String, Key: key, Text: text, Pos: place.Pos}
}

// mapAt returns a map that stands where another value does.
func mapAt(place *tree.Node, key string, entries ...tree.Node) tree.Node {
	return tree.Node{Kind: tree.Map, Key: key, Children: entries, Pos: place.Pos}
}

// listAt returns a list that stands where another value does.
func listAt(place *tree.Node, key string, items ...tree.Node) tree.Node {
	return tree.Node{Kind: tree.List, Key: key, Children: items, Pos: place.Pos}
}

// merged applies a JSON merge patch: maps are merged, null removes, and all else replaces.
func merged(base, patch *tree.Node) *tree.Node {
	if patch == nil {
		return base
	}
	if !base.Is(tree.Map) || !patch.Is(tree.Map) {
		return patch
	}
	result := *base
	result.Children = nil
	changes := map[string]*tree.Node{}
	for i := range patch.Children {
		changes[patch.Children[i].Key] = &patch.Children[i]
	}
	for i, entry := range base.Children {
		if change := changes[entry.Key]; change == nil || change.IsSet() {
			result.Children = append(result.Children, *merged(&base.Children[i], change))
		}
		delete(changes, entry.Key)
	}
	for _, entry := range patch.Children {
		if changes[entry.Key].IsSet() {
			result.Children = append(result.Children, entry)
		}
	}
	return &result
}

// withEntries returns a map with some of its entries set.
func withEntries(base *tree.Node, entries ...tree.Node) *tree.Node {
	return merged(base, &tree.Node{Kind: tree.Map, Children: entries})
}
