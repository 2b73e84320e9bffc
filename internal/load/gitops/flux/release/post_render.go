package release

import (
	"cmp"
	"context"
	"slices"

	"github.com/trellis/trellis/internal/core/apply"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/kustomize"
	"github.com/trellis/trellis/internal/load/render"
)

// postRender applies the post-renderers, and then the common metadata.
func (s source) postRender(ctx context.Context, target render.Target, unit *render.Unit) {
	list := tree.Keys("spec", "postRenderers")
	renderers := s.object.Root.At(list).Items()
	var aside, objects []render.Object
	for _, object := range unit.Objects {
		switch {
		case isFromCRDFolder(object):
			aside = append(aside, object)
		case object.Document.Root.Get("metadata", "annotations", "helm.sh/hook") != nil:
			// Whether hooks are post-rendered depends on Flux's version.
			object.Unfinished = object.Unfinished || len(renderers) > 0
			aside = append(aside, object)
		default:
			objects = append(objects, object)
		}
	}
	for i := range renderers {
		if edits := s.editsOf(list.Item(i).Child("kustomize")); len(edits) > 0 && len(objects) > 0 {
			build := kustomize.Build{At: s.object.Locate(list.Item(i)), Objects: withoutTexts(objects), Edits: edits}
			objects = takeBuilt(unit, objects, build.Render(ctx, target))
		}
	}
	for i := range objects {
		for _, field := range []string{"labels", "annotations"} {
			objects[i] = s.withMetadata(objects[i], field)
		}
	}
	unit.Objects = slices.Concat(aside, objects)
}

// withoutTexts has Kustomize read the trees, since only those say which fields are not known.
func withoutTexts(objects []render.Object) []render.Object {
	objects = slices.Clone(objects)
	for i, object := range objects {
		objects[i].Document = &tree.Document{Line: 1, Root: object.Document.Root}
	}
	return objects
}

// isFromCRDFolder reports whether Flux applies an object before the release, and as it is.
func isFromCRDFolder(object render.Object) bool {
	if object.Document.Root.Get("kind").Str() != "CustomResourceDefinition" {
		return false
	}
	start := object.Locate(nil)
	return apply.IsInCRDFolder(cmp.Or(start.Remote, start.File))
}

func (s source) editsOf(renderer tree.Path) (edits []kustomize.Edit) {
	// The older versions have a field for each sort of patch.
	for _, key := range []string{"patches", "patchesStrategicMerge", "patchesJson6902", "images"} {
		edit := kustomize.EditFrom(key, s.object.Root, renderer.Child(key), s.object.Locate)
		if len(edit.Value.Items()) == 0 {
			continue
		}
		if key == "patchesStrategicMerge" || key == "patchesJson6902" {
			edit = asPatches(edit)
		}
		edits = append(edits, edit)
	}
	return edits
}

// asPatches turns patches that are written as values into the texts that Kustomize wants.
func asPatches(edit kustomize.Edit) kustomize.Edit {
	list := &tree.Node{Kind: tree.List}
	for _, item := range edit.Value.Items() {
		entry, patch := &item, item.Get("patch")
		if edit.Key == "patchesStrategicMerge" || patch == nil {
			entry, patch = nil, &item
		}
		text := &tree.Node{Kind: tree.String, Text: string(patch.JSON())}
		list.Children = append(list.Children, *entry.With(tree.Keys("patch"), text))
	}
	return kustomize.Edit{Key: "patches", Value: list, Locate: edit.Locate}
}

// takeBuilt returns the objects that a post-renderer has made. If it has made none, the chart's are still checked.
func takeBuilt(unit *render.Unit, before []render.Object, built render.Unit) []render.Object {
	isUnsure := slices.ContainsFunc(before, func(object render.Object) bool { return object.Unfinished }) ||
		slices.ContainsFunc(unit.Problems, func(problem render.Problem) bool { return problem.LeavesOut })
	hasFailed := false
	for _, problem := range built.Problems {
		hasFailed = hasFailed || problem.LeavesOut
		// What a patch does not find may be among what is not known.
		if problem.Offline = problem.Offline || isUnsure; problem.LeavesOut || !isUnsure {
			unit.Problems = append(unit.Problems, problem)
		}
	}
	unit.Matched = append(unit.Matched, built.Matched...)
	if len(built.Objects) > 0 || !hasFailed {
		return built.Objects
	}
	for i := range before {
		before[i].Unfinished = true
	}
	return before
}

// withMetadata sets the common labels or annotations on the object itself, and not on its pods.
func (s source) withMetadata(object render.Object, field string) render.Object {
	from := tree.Keys("spec", "commonMetadata", field)
	common := s.object.Root.At(from)
	if len(common.Entries()) == 0 || !object.Document.Root.Get("metadata").Is(tree.Map) {
		return object
	}
	doc, locate := *object.Document, object.Locate
	for _, entry := range common.Entries() {
		doc.Root = doc.Root.With(tree.Keys("metadata", field, entry.Key), &entry)
	}
	object.Document = &doc
	object.Locate = func(path tree.Path) render.Origin {
		if len(path) == 3 && path[0].Key == "metadata" && path[1].Key == field && common.Get(path[2].Key) != nil {
			return s.object.Locate(from.Child(path[2].Key))
		}
		return locate(path)
	}
	return object
}
