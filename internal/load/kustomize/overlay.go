// Package kustomize renders overlays with Kustomize's own library, which it gives only files that it has vetted.
package kustomize

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"sigs.k8s.io/kustomize/api/resource"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
)

// maxAttempts bounds how often an overlay is built again with less in it.
const maxAttempts = 16

// Overlay is the folder of a kustomization.
type Overlay string

// Describe implements [render.Source].
func (o Overlay) Describe() render.Description {
	return render.Description{Folder: string(o)}
}

// Render builds the overlay as `kustomize build` would, but with no download and no command but helm. What cannot be
// built is left out.
func (o Overlay) Render(ctx context.Context, target render.Target) render.Unit {
	return newSources(target).render(ctx, string(o))
}

func (s *sources) render(ctx context.Context, dir string) render.Unit {
	unit := render.Unit{Name: dir}
	var inResult map[string]bool
	for range maxAttempts {
		p := newPlan(ctx, s, dir)
		if len(p.visited) == 0 || p.tooLarge || ctx.Err() != nil {
			break
		}
		if p.isPostponed() {
			unit.Postponed, unit.Incomplete, inResult = true, true, p.used
			break
		}
		resources, err := p.buildAll()
		if err == nil {
			p.complete(&unit, resources)
			inResult = p.used
			break
		}
		if !p.recover(err) {
			break
		}
	}
	s.account(&unit, inResult)
	return unit
}

func (p *plan) isPostponed() bool {
	if p.target.Postpones == nil || p.request == nil || p.request.Objects != nil || len(p.charts) > 0 {
		return false
	}
	var texts [][]byte
	for _, parsed := range p.files {
		for _, doc := range cmp.Or(parsed, &file{}).docs {
			texts = append(texts, doc.Text)
		}
	}
	return p.target.Postpones(texts)
}

func (p *plan) buildAll() ([]*resource.Resource, error) {
	if err := p.buildPlugins(); err != nil {
		return nil, err
	}
	return p.build(p.visited[0])
}

// complete gives the unit what Kustomize has built.
func (p *plan) complete(unit *render.Unit, resources []*resource.Resource) {
	met := map[int]bool{}
	for _, built := range resources {
		marks := takeMarks(built)
		for _, number := range marks {
			met[number] = true
		}
		if object, ok := p.object(built, marks); ok {
			unit.Objects = append(unit.Objects, object)
		}
	}
	for _, sealed := range p.encrypted {
		unit.Objects = append(unit.Objects, render.Object{Document: sealed.doc, Locate: func(path tree.Path) render.Origin {
			node, _ := sealed.doc.Root.Nearest(path)
			return sealed.origin(node)
		}})
	}
	unit.Matched = p.judgeMatches(met)
	if root := p.visited[0]; root.isComponent() && p.request == nil {
		unit.Incomplete = true
		unit.IsComponent = true
		if len(p.unchecked) > 0 {
			const message = "no overlay includes this component, so what it changes in other objects is not checked"
			p.report(root.start.OutOfReach(message, "include it in an overlay, or exclude it"))
		}
	}
}

func (p *plan) object(built *resource.Resource, marks []int) (render.Object, bool) {
	doc, err := parseBuilt(built)
	if err == nil && bytes.Contains(doc.Text, []byte(ticketPrefix)) {
		p.returnSchemas(doc.Root)
		doc.Text = nil
	}
	history := sync.OnceValue(func() []*write { return p.history(marks) })
	object := render.Object{Document: doc, Unfinished: len(p.gaps) > 0 && p.isUnfinished(history())}
	object.Locate = func(path tree.Path) render.Origin {
		if w, node, _ := locate(history(), doc.Root, path); w != nil {
			return w.origin(node)
		}
		return p.visited[0].start
	}
	object.Written = func(path tree.Path) (render.Origin, tree.Path, bool) {
		w, node, depth := locate(history(), doc.Root, path)
		if w == nil || !w.canBeEdited() {
			return render.Origin{}, nil, false
		}
		return w.origin(node), slices.Concat(w.doc.Root.PathTo(node), path[depth:]), true
	}
	if err != nil {
		const help = "quote the keys that are numbers or booleans"
		p.report(object.Locate(nil).Failure("kustomize cannot write the object: ", help).Quoting(p.quote(err.Error())))
	}
	return object, err == nil
}

// account tells the unit of all files that were read. Those with these real paths have gone into its objects.
func (s *sources) account(unit *render.Unit, inResult map[string]bool) {
	unit.Problems, unit.Unchecked, unit.More = s.problems, s.unchecked, s.more
	for _, path := range slices.Sorted(maps.Keys(s.names)) {
		name := s.names[path]
		unit.Files = append(unit.Files, name)
		if !inResult[path] {
			const cause = "it belongs to a part of an overlay that cannot be built"
			unit.Unchecked = append(unit.Unchecked, result.Unchecked{Kind: result.File, File: name, Cause: cause})
		}
		if parsed := s.files[path]; parsed != nil {
			for _, doc := range parsed.docs {
				unit.Documents = append(unit.Documents, render.Origin{File: name, Document: doc})
			}
		}
	}
	s.addCharts(unit)
	slices.Sort(unit.Files)
	unit.Files = slices.Compact(unit.Files)
}
