package place

import (
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/filter"
)

// CommentID names a comment of a file, which several overlays may read, or of a document that templates wrote.
type CommentID struct {
	File     string
	Document int
	Pos      tree.Position
}

// Comment is a `trellis:ignore` comment, and what says whether it should have been used.
type Comment struct {
	*filter.Comment
	ID CommentID
	// Spot is where it is reported.
	Spot
	Rules rules.Selection
	// InTemplate marks one that other values may need, and InSource one that overlays outside the run may.
	InTemplate, InSource bool
}

func (u *Unit) commentsOf(t *text) []Comment {
	var comments []Comment
	for _, comment := range t.readComments(u.Catalogue) {
		id := t.id
		id.Pos = comment.Pos
		comments = append(comments, Comment{Comment: comment, ID: id, Spot: Spot{id.File, id.Pos}, Rules: u.options.Rules})
	}
	return comments
}

// SourceComments lists the comments in the files of a rendering, also those that no finding leads to.
func (u *Unit) SourceComments() []Comment {
	if u.unit.Rendering == nil {
		return nil
	}
	var comments []Comment
	for _, source := range u.unit.Rendering.Documents {
		if filter.HasComments(source.Document.Text) {
			comments = append(comments, u.commentsOf(u.sharedText(source.Document, source.File))...)
		}
	}
	for i := range comments {
		comments[i].InSource = true
	}
	return comments
}

// ownComments lists those of a plain document, or of one that templates wrote.
func (d *document) ownComments() []Comment {
	if d.Skipped != "" || d.Problem != nil || d.unit.Host != nil || d.Locate != nil && !d.unit.Rendering.FromTemplates {
		return nil
	}
	comments := d.commentsOf(d.own)
	if d.Locate != nil && len(comments) > 0 {
		start := d.Locate(nil)
		if start.Remote != "" {
			return nil
		}
		for i := range comments {
			comments[i].Spot = Spot{start.File, start.Pos}
			comments[i].InTemplate = true
		}
	}
	return comments
}

// ignores reports whether comments cover a finding of the rule on a line of the text, and notes them as used.
func (d *document) ignores(t *text, line int32, rule string) bool {
	if t == nil || t.doc.Root == nil {
		return false
	}
	covering := t.readComments(d.Catalogue).Covering(rule, line)
	for _, comment := range covering {
		id := t.id
		id.Pos = comment.Pos
		d.outcome.Used = append(d.outcome.Used, id)
	}
	return len(covering) > 0
}
