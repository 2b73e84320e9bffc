package kustomize

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/helm"
	"github.com/trellis/trellis/internal/load/kustomize/kustomization"
	"github.com/trellis/trellis/internal/load/render"
)

// inflate renders an entry of helmCharts whose chart is in the repository, and gives Kustomize that as a resource.
func (p *plan) inflate(v visit, entry *tree.Node) bool {
	f := v.folder
	dir := kustomization.ChartOf(p.workspace, f.path, f.source.doc.Root, entry)
	at := v.from.origin(entry)
	switch {
	case dir == "" && entry == v.entry && entry.Get("name").IsSet() && !entry.Get("repo").IsSet():
		message := fmt.Sprintf("the chart %q is not in the charts' folder, and has no repo", entry.Get("name").Str())
		return p.refuse(at.Failure(message, "correct its name or helmGlobals.chartHome"))
	case dir == "" || entry != v.entry:
		const message = "the kustomization inflates a Helm chart, which needs a command or a download"
		return p.refuse(at.OutOfReach(message, "copy the chart into the charts' folder, or "+helpRenderFirst))
	}
	if p.charts[entry] == nil {
		target := p.target
		target.Namespace = cmp.Or(entry.Get("namespace").Str(), f.source.doc.Root.Get("namespace").Str(), target.Namespace)
		p.charts[entry] = new(p.releaseOf(f, dir, entry).Render(p.ctx, target))
	}
	chart := p.charts[entry]
	for _, problem := range chart.Problems {
		p.report(problem)
		if problem.LeavesOut {
			p.gaps = append(p.gaps, gap{})
		}
	}
	output := &file{}
	for _, object := range chart.Objects {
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
	name := fmt.Sprintf(".trellis-chart-%d-%d.yaml", entry.Pos.Line, entry.Pos.Column)
	if path := filepath.Join(f.path, name); p.inflated[path] == nil && len(output.docs) > 0 {
		p.inflated[path] = output
		p.added[f.source.doc.Root] = append(p.added[f.source.doc.Root], name)
	}
	p.dropped[entry] = true
	return true
}

func (p *plan) releaseOf(f *folder, dir string, entry *tree.Node) helm.Release {
	nameOf := func(named string) string {
		path, _ := kustomization.Resolve(p.workspace, f.path, named) // Helm reports a file that is missing.
		return p.nameOf(f, named, cmp.Or(path, filepath.Join(f.path, named)))
	}
	relative, _ := filepath.Rel(f.path, dir)
	release := helm.Release{
		Dir: nameOf(relative), Name: entry.Get("releaseName").Str(), APIVersions: entry.Get("apiVersions").Texts(),
		SkipCRDs: !entry.Get("includeCRDs").True(), SkipHooks: entry.Get("skipHooks").True(),
		SkipTests: entry.Get("skipTests").True(),
	}
	inline := helm.InlineValues{File: f.source.file, Document: f.source.doc, Root: entry.Get("valuesInline")}
	valuesFile, hasInline := entry.Get("valuesFile").Str(), len(inline.Root.Entries()) > 0
	switch merge := entry.Get("valuesMerge").Str(); {
	case merge == "replace" && hasInline:
	case merge == "merge":
		// The file wins, also when it is the chart's own.
		own := filepath.Join(relative, "values.yaml")
		if valuesFile != "" || p.workspace.IsFile(filepath.Join(f.path, own)) {
			release.Values = []string{nameOf(cmp.Or(valuesFile, own))}
		}
	case valuesFile != "":
		release.Values = []string{nameOf(valuesFile)}
		inline.After = 1
	}
	if hasInline {
		release.Inline = []helm.InlineValues{inline}
	}
	for _, additional := range entry.Get("additionalValuesFiles").Texts() {
		release.Values = append(release.Values, nameOf(additional))
	}
	return release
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
