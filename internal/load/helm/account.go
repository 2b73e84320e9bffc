package helm

import (
	"bytes"
	"slices"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
)

// listInputs names the user's manifests and values files, and the documents in them.
func (r *rendering) listInputs() {
	type place struct {
		file string
		line int32
	}
	seen := map[place]bool{}
	add := func(file string, doc *tree.Document) {
		r.unit.Files = append(r.unit.Files, file)
		if doc != nil && !seen[place{file, doc.Line}] {
			seen[place{file, doc.Line}] = true
			at := render.Origin{File: file, Pos: tree.Position{Line: doc.Line, Column: 1}, Document: doc}
			r.unit.Documents = append(r.unit.Documents, at)
		}
	}
	for _, file := range r.release.Values {
		if r.release.copyOf(file) == nil {
			add(file, nil)
		}
	}
	for _, p := range r.parts {
		if c := p.chart; p.isRendered() && c.archive == "" && c.fetched == nil {
			add(c.path(manifestFile), c.manifest)
			add(c.path(c.requirements.File), c.requirements.Document)
			if c.files.IsFile(c.path(valuesFile)) {
				add(c.path(valuesFile), nil)
			}
		}
	}
	for _, layer := range r.values {
		if layer.document != nil && slices.Contains(r.unit.Files, layer.file) {
			add(layer.file, layer.document)
		}
	}
}

// listSilentTemplates names those that have yielded nothing, although they have not failed.
func (r *rendering) listSilentTemplates(documents []document) {
	yielded := map[string]bool{}
	for _, doc := range documents {
		yielded[doc.userFile()] = true
	}
	for _, f := range r.failures {
		yielded[f.userFile()] = true
	}
	cause := "no values switch it on"
	if r.release.SkipHooks || r.release.SkipTests {
		cause += ", or it is a hook or a test that is skipped"
	}
	for _, t := range r.templatesOf(func(p *part) bool { return !p.chart.isLibrary() && p.chart.fetched == nil }) {
		if !yielded[t.userFile()] && yieldsObjects(t.inside) && len(bytes.TrimSpace(t.text())) > 0 {
			yielded[t.userFile()] = true
			r.unit.Unchecked = append(r.unit.Unchecked, result.Unchecked{Kind: result.File, File: t.userFile(), Cause: cause})
		}
	}
}

// leaveUnchecked names a template that could not be rendered.
func (r *rendering) leaveUnchecked(t template, cause string) {
	if t.chart.fetched != nil {
		return // What it follows from has a finding.
	}
	entry := result.Unchecked{Kind: result.File, File: t.userFile(), Cause: cause}
	if t.chart.archive != "" {
		// As a file, the archive would count as checked for its other templates.
		entry.Kind = result.Chart
		entry.Partly = true
		entry.Cause = t.inside + ": " + cause
	}
	r.unit.Unchecked = append(r.unit.Unchecked, entry)
}
