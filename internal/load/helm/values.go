package helm

import (
	"slices"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

// layer is one document of values.
type layer struct {
	file string
	// fetched holds the file, unless that is the user's.
	fetched *render.Copy
	// document is nil for what the user cannot edit: the defaults of a packed chart, and what was fetched.
	document *tree.Document
	root     *tree.Node
	// prefix leads from the release's values to these, and within from the document's root.
	prefix, within tree.Path
	// locate is set for values that have no file of their own.
	locate          func(tree.Path) render.Origin
	mayBeOverridden bool
}

// isUsers reports whether the user can edit it.
func (l layer) isUsers() bool {
	return l.document != nil || l.locate != nil
}

// layers say where the values of a release were written. The first that has a value wins.
type layers []layer

// givenValues is a values file or else inline values.
type givenValues struct {
	file   string
	inline *InlineValues
}

// given lists the release's values in the order in which they apply.
func (r Release) given() []givenValues {
	var given []givenValues
	for i := 0; i <= len(r.Values); i++ {
		for _, inline := range r.Inline {
			if min(inline.After, len(r.Values)) == i && inline.Root.IsSet() {
				given = append(given, givenValues{file: inline.File, inline: &inline})
			}
		}
		if i < len(r.Values) {
			given = append(given, givenValues{file: r.Values[i]})
		}
	}
	return given
}

// readValues returns the layers of a release, and a problem for each file that cannot be read.
func (r *rendering) readValues() (all layers, unreadable []render.Problem) {
	read := func(files *workspace.Workspace, from layer, archive string) {
		docs, err := render.Parse(files, from.file)
		if err != nil && archive == "" {
			unreadable = append(unreadable, from.fetched.Move(render.Unreadable(from.file, err)))
		}
		for _, doc := range slices.Backward(docs) {
			found := from
			found.root = doc.Root
			switch {
			case from.fetched != nil:
			case archive != "":
				found.file = archive
			default:
				found.document = doc
			}
			if doc.Root != nil {
				all = append(all, found)
			}
		}
	}
	for _, given := range slices.Backward(r.release.given()) {
		from := layer{file: given.file, fetched: r.release.copyOf(given.file)}
		if given.inline == nil {
			read(r.filesWith(given.file), from, "")
			continue
		}
		from.root, from.within = given.inline.Root, given.inline.path()
		from.locate, from.mayBeOverridden = given.inline.Locate, given.inline.MayBeOverridden
		if from.fetched == nil && from.locate == nil {
			from.document = given.inline.Document
		}
		all = append(all, from)
	}
	for _, p := range r.parts {
		if p.parent == nil && r.release.SkipDefaults {
			continue
		}
		if c := p.chart; c != nil && c.files.IsFile(c.path(valuesFile)) {
			read(c.files, layer{file: c.path(valuesFile), prefix: p.prefix, fetched: p.fetched()}, c.archive)
		}
	}
	return all, unreadable
}

// filesWith returns where to read a values file, which may be one in the packed chart.
func (r *rendering) filesWith(file string) *workspace.Workspace {
	if root := r.root.chart; workspace.Contains(root.dir, file) {
		return root.files
	}
	return r.Files
}

// path leads from the root of the document to the values.
func (v *InlineValues) path() tree.Path {
	var search func(node *tree.Node, at tree.Path) tree.Path
	search = func(node *tree.Node, at tree.Path) tree.Path {
		if node.KeyPos == v.Root.KeyPos && tree.Equal(node, v.Root) {
			return at
		}
		for i := range node.Children {
			inner := at.Item(i)
			if node.Is(tree.Map) {
				inner = at.Child(node.Children[i].Key)
			}
			if found := search(&node.Children[i], inner); found != nil {
				return found
			}
		}
		return nil
	}
	if v.Document == nil || v.Document.Root == nil {
		return nil
	}
	return search(v.Document.Root, nil)
}

// written is where a value, or its nearest parent, stands.
type written struct {
	layer
	node *tree.Node
	// path starts at the layer's root, and its last steps may be lacking there.
	path    tree.Path
	lacking int
}

// origin is for a value of the user's.
func (w written) origin() render.Origin {
	if w.locate != nil {
		return w.locate(w.path[:len(w.path)-w.lacking])
	}
	return render.Origin{File: w.file, Pos: w.node.KeyPos, Document: w.document}
}

// find returns the layer that has most of the path. Its node is nil if no layer has a say in it.
func (l layers) find(path tree.Path) written {
	var best written
	for _, spelling := range spellings(path) {
		for _, layer := range l {
			if !startsWith(spelling, layer.prefix) {
				continue
			}
			inside := spelling[len(layer.prefix):]
			node, depth := layer.root.Nearest(inside)
			found := written{layer: layer, node: node, path: inside, lacking: len(inside) - depth}
			// Only maps are merged: anything else hides the layers below.
			if found.lacking == 0 || !node.Is(tree.Map) && node.IsSet() ||
				slices.ContainsFunc(inside[:depth], func(step tree.Step) bool { return step.Index >= 0 }) {
				return found
			}
			if best.node == nil || found.lacking < best.lacking {
				best = found
			}
		}
	}
	return best
}

func (l layers) get(path tree.Path) *tree.Node {
	if found := l.find(path); found.lacking == 0 {
		return found.node
	}
	return nil
}

// spellings returns the paths that can set a value, the strongest first: a subchart has the globals of its parents.
func spellings(path tree.Path) []tree.Path {
	global := slices.IndexFunc(path, func(step tree.Step) bool { return step.Key == "global" })
	var all []tree.Path
	for i := range global {
		all = append(all, slices.Concat(path[:i], path[global:]))
	}
	return append(all, path)
}

func startsWith(path, prefix tree.Path) bool {
	return len(prefix) <= len(path) && slices.Equal(path[:len(prefix)], prefix)
}

// texts returns all that the values spell out. Any of it may be meant for a Secret.
func (l layers) texts(wanted func(layer) bool) []string {
	var texts []string
	for _, layer := range l {
		if wanted(layer) {
			texts = append(texts, layer.root.Texts()...)
		}
	}
	return texts
}
