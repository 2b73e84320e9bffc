package argo

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/kustomize"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
	"github.com/trellis/trellis/internal/load/render"
)

// renderOverlay builds a kustomization with the source's options written into it.
func (r *rendering) renderOverlay(ctx context.Context, source located) render.Unit {
	options, dir := source.spec.Get("kustomize"), source.from.name(source.folder)
	if kustomization.In(source.from.files, dir) == "" {
		r.reportMissing(source.from, options, "kustomization in", source.folder)
		return render.Unit{}
	}
	// Whether the load restriction is lifted is a setting of the installation.
	build := kustomize.Build{
		Dir: dir, Copy: source.from.fetched, At: r.of(source.spec.Get("path")), Root: source.from.root, Unrestricted: true,
	}
	components, hasAll := r.components(source)
	if !hasAll {
		return render.Unit{}
	}
	fields := []*tree.Node{
		options.Get("namePrefix"), options.Get("nameSuffix"), options.Get("namespace"), options.Get("patches"),
		components, r.images(source), replicas(options.Get("replicas")), r.labels(source), r.annotations(source),
	}
	for _, field := range fields {
		if withoutZeros(field) != nil {
			build.Edits = append(build.Edits, kustomize.Edit{Key: field.Key, Value: field, Locate: r.locator(field)})
		}
	}
	return build.Render(ctx, r.target)
}

func (r *rendering) components(source located) (present *tree.Node, hasAll bool) {
	written := source.spec.Get("kustomize", "components")
	if !written.Is(tree.List) {
		return nil, true
	}
	hasAll = true
	present = new(listAt(written, written.Key))
	for _, component := range written.Children {
		inside := path.Join(source.folder, component.Text)
		switch {
		case r.restsOnUnknown(&component):
			hasAll = false
		case source.from.has(inside) || kustomization.LooksRemote(component.Text):
			present.Children = append(present.Children, component)
		case !source.spec.Get("kustomize", "ignoreMissingComponents").True():
			r.reportMissing(source.from, &component, "component", inside)
			hasAll = false
		}
	}
	return present, hasAll
}

// images reads the forms of `kustomize edit set image`: [old=]new[:tag][@digest].
func (r *rendering) images(source located) *tree.Node {
	written := source.spec.Get("kustomize", "images")
	if !written.Is(tree.List) {
		return nil
	}
	images := listAt(written, written.Key)
	for _, item := range written.Children {
		text := r.expand(source, item.Text)
		old, name, renames := strings.Cut(text, "=")
		if !renames {
			name = text
		}
		name, digest, _ := strings.Cut(name, "@")
		tag := ""
		if at := strings.LastIndexByte(name, ':'); at > strings.LastIndexByte(name, '/') {
			name, tag = name[:at], name[at+1:]
		}
		if !renames {
			old, name = name, ""
		}
		fields := []tree.Node{
			textAt(&item, "name", old), textAt(&item, "newName", name),
			textAt(&item, "newTag", tag), textAt(&item, "digest", digest),
		}
		fields = slices.DeleteFunc(fields, func(field tree.Node) bool { return field.Text == "" || field.Text == "*" })
		images.Children = append(images.Children, mapAt(&item, "", fields...))
	}
	return &images
}

// replicas turns the counts that are written as strings into numbers.
func replicas(written *tree.Node) *tree.Node {
	if !written.Is(tree.List) {
		return nil
	}
	list := listAt(written, written.Key)
	for _, item := range written.Children {
		if count := item.Get("count"); count.Is(tree.String) {
			if number := typed(*count); number.Kind == tree.Int {
				item = *withEntries(&item, number)
			}
		}
		list.Children = append(list.Children, item)
	}
	return &list
}

func (r *rendering) labels(source located) *tree.Node {
	options := source.spec.Get("kustomize")
	pairs := r.expandEntries(source, options.Get("commonLabels"))
	if withoutZeros(pairs) == nil || !options.Get("labelWithoutSelector").True() {
		return pairs
	}
	entry := mapAt(pairs, "", mapAt(pairs, "pairs", pairs.Children...))
	if templates := options.Get("labelIncludeTemplates"); templates.True() {
		entry.Children = append(entry.Children, typed(textAt(templates, "includeTemplates", "true")))
	}
	return new(listAt(pairs, "labels", entry))
}

func (r *rendering) annotations(source located) *tree.Node {
	written := source.spec.Get("kustomize", "commonAnnotations")
	if source.spec.Get("kustomize", "commonAnnotationsEnvsubst").True() {
		return r.expandEntries(source, written)
	}
	return written
}

func (r *rendering) expandEntries(source located, written *tree.Node) *tree.Node {
	if !written.Is(tree.Map) {
		return nil
	}
	expanded := mapAt(written, written.Key)
	for _, entry := range written.Children {
		expanded.Children = append(expanded.Children, textAt(&entry, entry.Key, r.expand(source, entry.Text)))
	}
	return &expanded
}
