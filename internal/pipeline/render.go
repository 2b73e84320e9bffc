package pipeline

import (
	"cmp"
	"os"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/output/filter"
	"github.com/trellis/trellis/internal/settings"
)

func (r *run) readOverlay(src *source) {
	unit := render.Overlay(src.name)
	src.rendering = r.Settings.Relative(src.name)
	// A comment that no finding leads to must still be known, to be reported as unused.
	for _, file := range unit.Files {
		text, err := os.ReadFile(file)
		if err != nil || !filter.HasComments(text) {
			continue
		}
		docs, _ := tree.ParseAll(text) // The unit has a finding for a source that does not parse.
		for _, doc := range docs {
			r.noteComments(&document{Document: *doc, src: src}, file)
		}
	}
	r.readUnit(src, unit)
}

func (r *run) readChart(src *source, release settings.Release) {
	namespace := cmp.Or(r.Settings.Flags.Namespace, release.Namespace, src.profile.Namespace)
	src.profile, src.isChart = r.profileOf(src.name, namespace), true
	src.rendering = r.Settings.Relative(src.name)
	for _, values := range release.Values {
		src.rendering += " " + r.Settings.Relative(values)
	}
	r.readUnit(src, render.Chart(r.ctx, src.name, render.ChartOptions{
		Values: release.Values, Namespace: namespace, KubernetesMinor: src.profile.KubernetesMinor,
	}))
}

func (r *run) readUnit(src *source, unit render.Unit) {
	src.via, src.files = []string{unit.Name}, unit.Files
	for _, f := range unit.Findings {
		src.findings = r.appendFinding(src.findings, &document{src: src}, nil, f)
	}
	for i, object := range unit.Objects {
		// Each object needs an index of its own, and the parsed document may be shared with other renderings.
		text := *object.Document
		if text.Index = i; !src.isChart {
			text.Flaws = nil
		}
		doc := &document{Document: text, src: src, locate: object.Locate}
		src.docs = append(src.docs, doc)
		r.readDocument(doc)
	}
}
