package pipeline

import (
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/output/filter"
)

// commentKey names a document of a file, which several overlays may read, or of a chart's rendering.
type commentKey struct {
	file, chart string
	line, index int32
}

type commentSet struct {
	comments filter.Comments
	doc      *document
	file     string
}

func keyOf(doc *document, file string) commentKey {
	if doc.locate != nil {
		return commentKey{chart: doc.src.rendering, index: int32(doc.Index)}
	}
	return commentKey{file: file, line: doc.Line}
}

// noteComments reads the `trellis:ignore` comments of a document, which must still have its tree.
func (r *run) noteComments(doc *document, file string) {
	if filter.HasComments(doc.Text) {
		r.comments.LoadOrStore(keyOf(doc, file), &commentSet{doc: doc, file: file, comments: filter.ReadComments(&doc.Document, r.Catalogue)})
	}
}

// ignores reports whether a comment covers a finding of the rule at the place.
func (r *run) ignores(at origin, rule string) bool {
	if at.doc == nil {
		return false
	}
	set, found := r.comments.Load(keyOf(at.doc, at.file))
	return found && set.(*commentSet).comments.Ignore(rule, at.pos.Line)
}

// faultyComments reports malformed comments, and unused ones where the run has seen all that could use them.
func (r *run) faultyComments(checked checkedPaths) []result {
	var results []result
	for _, value := range r.comments.Range {
		set := value.(*commentSet)
		src := set.doc.src
		// What a chart needs depends on its values, and a base may have overlays outside the run.
		complete := src.rendering == "" || !src.isChart && checked.cover(r.Settings.Relative(set.file))
		for _, comment := range set.comments {
			f, faulty := comment.Fault(func(pattern string) bool { return complete && src.profile.runsAny(r, pattern) })
			if !faulty {
				continue
			}
			if f.File = set.file; set.doc.locate != nil {
				found := set.doc.locate(nil)
				f.File, f.Line, f.Column = found.File, int(found.Pos.Line), int(found.Pos.Column)
			}
			results = r.appendLoose(results, f)
		}
	}
	return results
}

// appendLoose completes a finding that names its own file and line, and belongs to no object.
func (r *run) appendLoose(results []result, f finding.Finding) []result {
	src := &source{name: f.File, profile: r.profileOf(f.File, "")}
	return r.appendFinding(results, &document{src: src}, nil, f)
}
