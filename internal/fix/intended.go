package fix

import (
	"slices"

	"github.com/trellis/trellis/internal/core/edit"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load"
)

// renderedEdits moves the edits of a fix from its file to a rendered object, if that has all their fields from there.
func (t *trial) renderedEdits(doc *load.Document, fix offer) (edits []finding.Edit, reaches bool) {
	if doc.Written == nil {
		return nil, false
	}
	edits = slices.Clone(fix.repair.Edits)
	for i, e := range edits {
		paths := candidates(doc.Root, withoutList(e.Path))
		chosen := slices.IndexFunc(paths, func(path tree.Path) bool {
			at, written, found := doc.Written(path)
			return found && at.Document.Index == fix.repair.Document && slices.Equal(written, e.Path) &&
				t.realPath(at.File) == t.realPath(fix.file)
		})
		if chosen < 0 {
			return nil, false
		}
		edits[i].Path = paths[chosen]
	}
	return edits, true
}

// withoutList drops the steps to an item of a List, which Kustomize takes apart.
func withoutList(path tree.Path) tree.Path {
	for len(path) > 2 && path[0].Key == "items" && path[1].Index >= 0 {
		path = path[2:]
	}
	return path
}

// candidates returns the path with each index that the value has, since patches move the items of lists.
func candidates(node *tree.Node, path tree.Path) []tree.Path {
	if node == nil || len(path) == 0 {
		return []tree.Path{path}
	}
	starts := []tree.Path{path[:1]}
	if node.Is(tree.List) {
		starts = nil
		for i := range node.Items() {
			starts = append(starts, tree.Path{}.Item(i))
		}
	}
	var paths []tree.Path
	for _, start := range starts {
		for _, rest := range candidates(node.At(start), path[1:]) {
			paths = append(paths, slices.Concat(start, rest))
		}
	}
	return paths
}

// withQuotesAs takes each quoted string from the result, since a rendered number has lost its spelling, as 1.10 has.
func withQuotesAs(result *tree.Node, edits []finding.Edit) []finding.Edit {
	edits = slices.Clone(edits)
	for i, e := range edits {
		if quoted := result.At(e.Path); e.Op == finding.Quote && quoted.Is(tree.String) {
			edits[i] = finding.Edit{Op: finding.Set, Path: e.Path, Value: quoted}
		}
	}
	return edits
}

// intended returns the object with the changes. One that cannot be made is left out, and then shows as a difference.
func intended(object *tree.Node, changes []edit.Change) *tree.Node {
	if len(changes) == 0 {
		return object
	}
	text, _, err := edit.Apply(object.JSON(), changes)
	if err != nil {
		return object
	}
	docs, err := tree.ParseAll(text)
	if err != nil || len(docs) != 1 {
		return object
	}
	return docs[0].Root
}

// difference returns the first field in which two values differ.
func difference(a, b *tree.Node) (_ tree.Path, differs bool) {
	if tree.Equal(a, b) {
		return nil, false
	}
	var steps []tree.Path
	if a.Is(tree.Map) && b.Is(tree.Map) {
		for _, entry := range slices.Concat(a.Entries(), b.Entries()) {
			steps = append(steps, tree.Keys(entry.Key))
		}
	} else if len(a.Items()) == len(b.Items()) {
		for i := range a.Items() {
			steps = append(steps, tree.Path{}.Item(i))
		}
	}
	for _, step := range steps {
		if rest, differs := difference(a.At(step), b.At(step)); differs {
			return slices.Concat(step, rest), true
		}
	}
	return nil, true
}
