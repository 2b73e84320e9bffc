package kustomize

import (
	"path/filepath"
	"slices"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
)

// Edit is a field that a tool writes into a kustomization. The items of a list are appended and the entries of a map
// are set. An item of images or replicas takes the place of one with its name.
type Edit struct {
	Key string
	// Value may be nil or null, and then nothing is written.
	Value *tree.Node
	// Locate finds what wrote a part of the Value.
	Locate func(tree.Path) render.Origin
}

// EditFrom returns the edit whose value is the field of an object.
func EditFrom(key string, object *tree.Node, field tree.Path, locate func(tree.Path) render.Origin) Edit {
	return Edit{Key: key, Value: object.At(field), Locate: func(path tree.Path) render.Origin {
		return locate(slices.Concat(field, path))
	}}
}

// editor lays edits on a copy of a kustomization.
type editor struct {
	root tree.Node
	laid []laidValue
}

// laidValue is the part of an edit's value that has gone to a path of the kustomization.
type laidValue struct {
	to, from tree.Path
	edit     Edit
}

func (p *plan) editedSource(f *folder, written *source) source {
	e, doc := editor{root: tree.Node{Kind: tree.Map}}, tree.Document{Line: 1}
	if written != nil && written.doc.Root != nil {
		e.root, doc = deepCopy(written.doc.Root), *written.doc
	}
	if e.root.Kind == tree.Map {
		for _, edit := range append([]Edit{p.generatedResources(f)}, p.request.Edits...) {
			e.lay(edit)
		}
	}
	doc.Root = &e.root
	places := map[*tree.Node]func() render.Origin{}
	for _, laid := range e.laid {
		notePlaces(places, e.root.At(laid.to), laid.from, laid.edit)
	}
	return source{doc: &doc, written: written, laid: places, at: p.request.At}
}

// generatedResources is there even if it is empty, since Kustomize refuses a kustomization with nothing in it.
func (p *plan) generatedResources(f *folder) Edit {
	list := &tree.Node{Kind: tree.List}
	for _, name := range p.request.Resources {
		list.Children = append(list.Children, tree.Node{Kind: tree.String, Text: "./" + filepath.ToSlash(name)})
	}
	return Edit{Key: "resources", Value: list, Locate: func(path tree.Path) render.Origin {
		if len(path) == 0 {
			return p.request.At
		}
		named := p.request.Resources[path[0].Index]
		file := p.locationOf(f, named, p.workspace.RealPath(filepath.Join(f.path, named)))
		if !p.workspace.IsFile(file.path) {
			return p.request.At
		}
		return file.fetched.Place(render.StartOf(file.name))
	}}
}

func (e *editor) lay(edit Edit) {
	if !edit.Value.IsSet() {
		return
	}
	value, to := deepCopy(edit.Value), tree.Keys(edit.Key)
	value.Key = edit.Key
	field := e.root.Get(edit.Key)
	if !field.Is(value.Kind) || value.Kind != tree.List && value.Kind != tree.Map {
		put(&e.root, value, func(old tree.Node) bool { return old.Key == edit.Key })
		e.laid = append(e.laid, laidValue{to, nil, edit})
		return
	}
	isByName := edit.Key == "images" || edit.Key == "replicas"
	for i, part := range value.Children {
		if value.Kind == tree.Map {
			put(field, part, func(old tree.Node) bool { return old.Key == part.Key })
			e.laid = append(e.laid, laidValue{to.Child(part.Key), tree.Keys(part.Key), edit})
			continue
		}
		name := part.Get("name").Str()
		at := put(field, part, func(old tree.Node) bool { return isByName && old.Get("name").Str() == name })
		e.laid = append(e.laid, laidValue{to.Item(at), tree.Path{}.Item(i), edit})
	}
}

// put sets a child in the place of the first that it replaces, or else last, and returns its index.
func put(parent *tree.Node, child tree.Node, replaces func(tree.Node) bool) int {
	at := slices.IndexFunc(parent.Children, replaces)
	if at < 0 {
		parent.Children = append(parent.Children, child)
		return len(parent.Children) - 1
	}
	parent.Children[at] = child
	return at
}

func notePlaces(places map[*tree.Node]func() render.Origin, node *tree.Node, path tree.Path, edit Edit) {
	if node == nil {
		return
	}
	places[node] = func() render.Origin { return edit.Locate(path) }
	for i := range node.Items() {
		notePlaces(places, &node.Children[i], path.Item(i), edit)
	}
	for i, entry := range node.Entries() {
		notePlaces(places, &node.Children[i], path.Child(entry.Key), edit)
	}
}

// deepCopy gives each value a node of its own, since a plan knows values by their nodes.
func deepCopy(node *tree.Node) tree.Node {
	copied := *node
	copied.Children = slices.Clone(node.Children)
	for i := range copied.Children {
		copied.Children[i] = deepCopy(&node.Children[i])
	}
	return copied
}
