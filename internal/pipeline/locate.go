package pipeline

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
)

// usualDepth is room for the values along a path that needs no allocation.
const usualDepth = 16

// origin is a place in a file that the user wrote.
type origin struct {
	file string
	pos  tree.Position
	// doc holds the position, and is nil when the file's text is not at hand.
	doc *document
	// approximate says that the position is that of an enclosing value.
	approximate bool
}

// origin returns where a position of a document that is not rendered stands in the user's file.
func (d *document) origin(pos tree.Position) origin {
	host := d.src.host
	if host == nil {
		return origin{file: d.src.name, pos: pos, doc: d}
	}
	outer := host.origin
	if outer.approximate || outer.doc == nil || d.src.isBundle() {
		outer.approximate = true
		return outer
	}
	// A block scalar holds the embedded lines as they are, only indented.
	line := outer.pos.Line + pos.Line
	inner, written := d.line(pos.Line), outer.doc.line(line)
	if indent, found := strings.CutSuffix(written, inner); found && inner != "" && strings.TrimSpace(indent) == "" {
		outer.pos = tree.Position{Line: line, Column: pos.Column + int32(len(indent))}
	} else {
		outer.approximate = true
	}
	return outer
}

// origin returns where the field was written or, if it is missing, its nearest parent.
func (it *item) origin(path tree.Path) origin {
	if it.doc.locate == nil {
		return it.doc.origin(it.nearest(path).KeyPos)
	}
	found := it.doc.locate(slices.Concat(it.Prefix, path))
	at := origin{file: found.File, pos: found.Pos}
	if found.Document != nil {
		known, _ := it.doc.src.written.LoadOrStore(found.Document, &document{Document: *found.Document, src: it.doc.src})
		at.doc = known.(*document)
	}
	return at
}

// nearest returns the value at the path or, when it is missing, its nearest parent.
func (it *item) nearest(path tree.Path) *tree.Node {
	trail := it.index.Trail(make([]*tree.Node, 0, usualDepth), it.Root, path)
	return trail[len(trail)-1]
}

// template moves a place in piped `helm template` output to the template that its document names, and says where
// it was. The line counts from the start of what the template wrote.
func (at origin) template() (_ origin, via string) {
	if at.doc == nil || at.file != Stdin {
		return at, ""
	}
	name := render.TemplateOf(&at.doc.Document)
	if name == "" {
		return at, ""
	}
	header := at.doc.Text[:max(bytes.Index(at.doc.Text, []byte("# Source:")), 0)]
	start := at.doc.Line + int32(bytes.Count(header, []byte("\n")))
	return origin{file: name, pos: tree.Position{Line: max(at.pos.Line-start, 1), Column: at.pos.Column}}, fmt.Sprintf("standard input, line %d", at.pos.Line)
}
