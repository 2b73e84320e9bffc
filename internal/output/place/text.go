package place

import (
	"sync"

	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/filter"
	"github.com/trellis/trellis/internal/output/redact"
)

// maxExcerptColumn keeps a file that is one long line from costing its length for each finding.
const maxExcerptColumn = 4096

// text is a document with what findings ask of it, each worked out once.
type text struct {
	doc *tree.Document
	// id is that of its comments, without a position.
	id CommentID

	mutex    sync.Mutex
	written  *tree.Lines
	shown    *redact.Text
	comments *filter.Comments
}

func (u *Unit) sharedText(doc *tree.Document, file string) *text {
	known, found := u.texts.Load(doc)
	if !found {
		known, _ = u.texts.LoadOrStore(doc, &text{doc: doc, id: CommentID{File: file}})
	}
	return known.(*text)
}

func (t *text) lines() tree.Lines {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.written == nil {
		t.written = new(tree.LinesOf(string(t.doc.Text), t.doc.Line))
	}
	return *t.written
}

// excerpt returns the line of a position with secrets hidden, or nothing.
func (t *text) excerpt(pos tree.Position) string {
	if t == nil || pos.Column > maxExcerptColumn || t.doc.StartsMidLine() && pos.Line == t.doc.Line {
		return ""
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.shown == nil {
		t.shown = redact.TextOf(t.doc)
	}
	return t.shown.Line(pos.Line)
}

func (t *text) readComments(catalogue rules.Catalogue) filter.Comments {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.comments == nil {
		t.comments = new(filter.ReadComments(t.doc, catalogue))
	}
	return *t.comments
}
