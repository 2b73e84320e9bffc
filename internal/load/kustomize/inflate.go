package kustomize

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
	"github.com/trellis/trellis/internal/load/render"
)

// inflate renders an entry of helmCharts, and gives Kustomize that as a resource.
func (p *plan) inflate(v visit, entry *tree.Node) bool {
	f := v.folder
	if entry != v.entry || !entry.Get("name").IsSet() {
		const message = "the kustomization inflates a Helm chart, which needs a command or a download"
		return p.refuse(v.from.origin(entry).OutOfReach(message, "list it under helmCharts, or "+helpRenderFirst))
	}
	if p.charts[entry] == nil {
		release, ok := p.releaseOf(f, entry)
		if !ok {
			return false
		}
		target := p.target
		target.Namespace = cmp.Or(entry.Get("namespace").Str(), f.source.doc.Root.Get("namespace").Str(), target.Namespace)
		// The rest of the overlay would pass for all of it.
		target.Postpones = nil
		p.charts[entry] = new(release.Render(p.ctx, target))
	}
	chart := p.charts[entry]
	for _, problem := range chart.Problems {
		p.report(problem)
		if problem.LeavesOut {
			p.gaps = append(p.gaps, gap{})
		}
	}
	p.takeRendered(f, chart.Objects, entry, fmt.Sprintf(".trellis-chart-%d-%d.yaml", entry.Pos.Line, entry.Pos.Column))
	p.dropped[entry] = true
	return true
}

// takeRendered adds objects in memory to the folder's resources, as a file of this name.
func (p *plan) takeRendered(f *folder, objects []render.Object, entry *tree.Node, name string) {
	output := &file{}
	for _, object := range objects {
		output.docs = append(output.docs, object.Document)
		if object.Unfinished {
			p.gaps = append(p.gaps, gap{changes: true, start: len(p.writes), end: len(p.writes) + 1})
		}
		for _, node := range kustomization.Objects(object.Document.Root) {
			from := source{doc: object.Document, template: object.Locate}
			p.noteEmptyKey(from, node)
			p.note(f, &write{source: from, action: kustomization.Resource, node: node, entry: entry})
		}
	}
	if path := filepath.Join(f.path, name); p.inflated[path] == nil && len(output.docs) > 0 {
		p.inflated[path] = output
		p.added[f.source.doc.Root] = append(p.added[f.source.doc.Root], name)
	}
}

// addCharts adds what the unit must say of the charts that were inflated.
func (s *sources) addCharts(unit *render.Unit) {
	for _, chart := range s.charts {
		unit.Files = append(unit.Files, chart.Files...)
		unit.Documents = append(unit.Documents, chart.Documents...)
		unit.Unchecked = append(unit.Unchecked, chart.Unchecked...)
		unit.AsksFor = append(unit.AsksFor, chart.AsksFor...)
		unit.SeesKubernetes = true
	}
}
