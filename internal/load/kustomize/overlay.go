// Package kustomize renders overlays with Kustomize's own library, which it gives only files that it has vetted.
package kustomize

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/trellis/trellis/internal/load/render"

	"sigs.k8s.io/kustomize/api/resource"

	"github.com/trellis/trellis/internal/core/tree"
)

// Overlay is the folder of a kustomization.
type Overlay string

// Describe implements [render.Source].
func (o Overlay) Describe() render.Description {
	return render.Description{Folder: string(o)}
}

// Render builds the overlay as `kustomize build` would, but with no download and no command.
func (o Overlay) Render(ctx context.Context, target render.Target) render.Unit {
	p := newPlan(target.Files, string(o))
	unit := render.Unit{Name: string(o)}
	if !p.blocked {
		p.buildPlugins(ctx)
	}
	if !p.blocked {
		unit.Objects = p.render(ctx)
	}
	unit.Problems = p.problems
	for _, path := range slices.Sorted(maps.Keys(p.names)) {
		unit.Files = append(unit.Files, p.names[path])
		if read := p.files[path]; read != nil {
			for _, doc := range read.docs {
				unit.Documents = append(unit.Documents, render.Origin{File: p.names[path], Document: doc})
			}
		}
	}
	slices.Sort(unit.Files)
	return unit
}

func (p *plan) render(ctx context.Context) []render.Object {
	resources, err := p.build(ctx, p.visited[0])
	if err != nil {
		p.report(p.explain(err))
		return nil
	}
	objects := make([]render.Object, 0, len(resources)+len(p.encrypted))
	for _, built := range resources {
		if object, ok := p.object(built); ok {
			objects = append(objects, object)
		}
	}
	for _, sealed := range p.encrypted {
		objects = append(objects, render.Object{Document: sealed.doc, Locate: func(path tree.Path) render.Origin {
			node, _ := sealed.doc.Root.Nearest(path)
			return sealed.origin(node)
		}})
	}
	return objects
}

func (p *plan) object(built *resource.Resource) (render.Object, bool) {
	marks := takeMarks(built)
	doc, err := parseBuilt(built)
	history := sync.OnceValue(func() []*write { return p.history(marks) })
	object := render.Object{Document: doc, Locate: func(path tree.Path) render.Origin {
		if origin, found := locate(history(), doc.Root, path); found {
			return origin
		}
		return p.visited[0].start
	}}
	if err != nil {
		const help = "quote the keys that are numbers or booleans"
		p.report(object.Locate(nil).Failure("kustomize cannot write the object: ", help).Quoting(p.quote(err.Error())))
	}
	return object, err == nil
}
