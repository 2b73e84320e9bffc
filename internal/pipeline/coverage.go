package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
	"github.com/trellis/trellis/internal/output/place"
)

// noteWhatIsHidden keeps what the account of a run needs of a document that is not checked whole.
func (d *document) noteWhatIsHidden(opened *load.Document) {
	isMalformed := func(o object) bool { return o.class == read.Malformed }
	switch {
	case opened.Problem != nil && d.unit.Rendering != nil:
		d.problem = opened.Problem
	case opened.Problem != nil:
		d.unchecked = "it cannot be read"
	case read.IsSealed(opened.Root):
		d.unchecked = "it is encrypted with SOPS"
	case slices.ContainsFunc(d.objects, isMalformed):
		d.unchecked = "it does not say what it is"
	}
	if opened.Locate != nil && d.unchecked+d.skipped != "" {
		origin := opened.Locate(nil)
		d.origin = &place.Spot{File: origin.File, Pos: origin.Pos}
	}
}

// spot returns where a document that is not checked stands.
func (d *document) spot() place.Spot {
	if d.origin != nil {
		return *d.origin
	}
	if host := d.unit.Host; host != nil {
		file, line := host.Document.Start(host.Object)
		return place.Spot{File: file, Pos: tree.Position{Line: int32(line)}}
	}
	return place.Spot{File: d.unit.Name, Pos: tree.Position{Line: d.line}}
}

// uncheckedOf lists what of ours was not checked, whether or not a finding says so.
func uncheckedOf(inputs *loaded) []result.Unchecked {
	var all []result.Unchecked
	for _, problem := range inputs.Problems {
		all = append(all, result.Unchecked{Kind: result.File, File: problem.File, Cause: problem.Message})
	}
	for _, s := range inputs.scopes {
		for doc := range s.documents() {
			if !doc.unit.Context {
				all = append(all, s.uncheckedIn(doc)...)
			}
		}
	}
	return append(all, idleParts(inputs.scopes)...)
}

func (s *scope) uncheckedIn(doc *document) []result.Unchecked {
	if problem := doc.problem; problem != nil && problem.LeavesOut {
		kind := result.Overlay
		if doc.unit.Rendering.IsChart {
			kind = result.Chart
		}
		cause := fmt.Sprintf("%s:%d: %s", problem.File, problem.Line, strings.TrimRight(problem.Message, ": "))
		return []result.Unchecked{{Kind: kind, File: doc.unit.Name, Partly: doc.unit.hasObjects(), Cause: cause}}
	}
	cause := doc.unchecked
	for i := range doc.objects {
		if o := &doc.objects[i]; o.mayBeBundle && len(s.bundles[o].findings) > 0 {
			cause = "its bundle cannot be expanded"
		}
	}
	if cause == "" {
		return nil
	}
	at := doc.spot()
	partly := doc.unit.Host != nil || slices.ContainsFunc(doc.objects, func(o object) bool { return o.summary != nil })
	return []result.Unchecked{{Kind: result.Document, File: at.File, Line: int(at.Pos.Line), Partly: partly, Cause: cause}}
}

func (u *unit) hasObjects() bool {
	return slices.ContainsFunc(u.documents, func(doc *document) bool { return len(doc.objects) > 0 })
}

// idleParts lists the parts of files that have had no effect on any rendering.
func idleParts(scopes []*scope) (idle []result.Unchecked) {
	hadEffect := map[string]bool{}
	for _, u := range renderedIn(scopes) {
		if u.Context {
			continue
		}
		isIdle := map[string]bool{}
		for _, part := range u.Rendering.Unchecked {
			isIdle[part.File] = true
			idle = append(idle, part)
		}
		for _, file := range u.Rendering.Files {
			hadEffect[file] = hadEffect[file] || !isIdle[file]
		}
	}
	return slices.DeleteFunc(idle, func(part result.Unchecked) bool { return hadEffect[part.File] })
}

// mootProblems returns the test for an entry that matches nothing in one overlay, and does or may in another.
func (r *run) mootProblems(scopes []*scope) func(*render.Problem) bool {
	matched := map[place.Spot]bool{}
	for _, u := range renderedIn(scopes) {
		for _, at := range u.Rendering.Matched {
			matched[place.Spot{File: r.Files.Abs(at.File), Pos: at.Pos}] = true
		}
	}
	return func(problem *render.Problem) bool {
		if problem == nil || problem.Rule != finding.NoMatch {
			return false
		}
		file := r.Files.Abs(problem.File)
		covers := func(path string) bool { return workspace.Contains(r.Files.Abs(path), file) }
		pos := tree.Position{Line: int32(problem.Line), Column: int32(problem.Column)}
		return matched[place.Spot{File: file, Pos: pos}] || problem.InComponent && !slices.ContainsFunc(r.Paths, covers)
	}
}

// emptyInputs reports standard input and the named folders if they held no object, and no error says why.
func (r *run) emptyInputs(inputs *loaded) (findings []finding.Finding) {
	if r.AsIs {
		return nil
	}
	report := func(name, message string) {
		findings = append(findings, finding.Finding{
			Rule: finding.NothingChecked, Message: message, File: name, Line: 1, Column: 1,
		})
	}
	filesHeldAny := len(inputs.Problems) > 0
	for _, s := range inputs.scopes {
		switch isStdin := len(s.units) > 0 && s.units[0].Name == load.Stdin; {
		case !isStdin:
			filesHeldAny = filesHeldAny || s.heldAnything()
		case !s.heldAnything():
			report(load.Stdin, "standard input holds no object")
		}
	}
	isFolder := func(path string) bool {
		info, err := r.Files.Stat(path)
		return err == nil && info.IsDir()
	}
	if !filesHeldAny {
		if at := slices.IndexFunc(r.Paths, isFolder); at >= 0 {
			report(r.Paths[at], "the folders of this run hold no object that can be checked")
		}
	}
	return findings
}

// heldAnything reports whether the scope has an object, or a fault that hides one.
func (s *scope) heldAnything() bool {
	for doc := range s.documents() {
		hides := doc.hidesObjects && (doc.problem == nil || doc.problem.LeavesOut && !doc.problem.Offline)
		if !doc.unit.Context && (len(doc.objects) > 0 || hides) {
			return true
		}
	}
	return false
}
