package check

import (
	"github.com/trellis/trellis/internal/filter"
	"github.com/trellis/trellis/internal/finding"
)

// commentKey names a document of a file, which several overlays may read, or of a chart's rendering.
type commentKey struct {
	file, chart string
	line, index int32
}

type commentSet struct {
	comments []*filter.Comment
	doc      *document
	file     string
}

// commentsOf returns the `trellis:ignore` comments of the document at the origin. A document must be read once
// with first set, while it has its tree.
func (r *run) commentsOf(at origin, first bool) []*filter.Comment {
	if at.doc == nil || at.doc.src.context || first && (at.doc.src.host != nil || !filter.HasComments(at.doc.Text)) {
		return nil
	}
	key := commentKey{file: at.file, line: at.doc.Line}
	if at.doc.locate != nil {
		key.chart, key.index = at.doc.src.rendering, int32(at.doc.Index)
	}
	if first && (at.doc.locate == nil || at.doc.src.isChart) {
		r.comments.LoadOrStore(key, &commentSet{doc: at.doc, file: at.file, comments: filter.Comments(&at.doc.Document, r.Catalogue)})
	}
	if set, found := r.comments.Load(key); found {
		return set.(*commentSet).comments
	}
	return nil
}

// faultyComments reports malformed comments, and unused ones where the run has seen all that could use them.
func (r *run) faultyComments() []result {
	var results []result
	for _, value := range r.comments.Range {
		set := value.(*commentSet)
		src := set.doc.src
		// What a chart needs depends on its values, and a base may have overlays outside the run.
		complete := src.rendering == "" || !src.isChart && r.checkedAll(r.Settings.Relative(set.file))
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
