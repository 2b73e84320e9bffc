package place

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/helm"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/load/render"
)

// origin is a place in a file that the user wrote.
type origin struct {
	Spot
	// text holds the position, and is nil when the file's text is not at hand.
	text *text
	// approximate says that the position is that of an enclosing value.
	approximate bool
	// remote names the place in a fetched file for which it stands.
	remote string
	chart  render.ChartField
}

// originAt returns where a position of a document that is not rendered stands in the user's file.
func (u *Unit) originAt(own *text, pos tree.Position) origin {
	if u.host == nil {
		return origin{Spot: Spot{u.unit.Name, pos}, text: own}
	}
	outer := u.host()
	if !outer.approximate && outer.text != nil && !u.unit.IsBundle() {
		if written, found := outer.text.lines().InBlock(outer.Pos.Line, own.lines(), pos); found {
			outer.Pos = written
			return outer
		}
	}
	outer.approximate = true
	return outer
}

// originOfRendered returns where a renderer says that a field was written.
func (u *Unit) originOfRendered(doc *load.Document, object read.Object, path tree.Path) origin {
	return u.originIn(doc.Locate(slices.Concat(object.Prefix, path)))
}

func (u *Unit) originIn(found render.Origin) origin {
	at := origin{Spot: Spot{found.File, found.Pos}, remote: found.Remote, chart: found.Chart}
	if found.Document != nil {
		at.text = u.sharedText(found.Document, found.File)
	}
	return at
}

func (u *Unit) originOfKey(host *load.Host) origin {
	if host.Document.Locate != nil {
		return u.originOfRendered(host.Document, host.Object, host.Path)
	}
	return u.originAt(u.sharedText(&host.Document.Document, u.unit.Name), host.Pos)
}

// template moves a place in piped `helm template` output to the template that its document names, and says where
// it was. The line counts from the start of what the template wrote.
func (at origin) template() (_ Spot, via string) {
	if at.text == nil || at.File != load.Stdin {
		return at.Spot, ""
	}
	doc := at.text.doc
	name := helm.TemplateOf(doc)
	if name == "" {
		return at.Spot, ""
	}
	header := doc.Text[:max(bytes.Index(doc.Text, []byte("# Source:")), 0)]
	start := doc.Line + int32(bytes.Count(header, []byte("\n")))
	pos := tree.Position{Line: max(at.Pos.Line-start, 1), Column: at.Pos.Column}
	return Spot{name, pos}, fmt.Sprintf("standard input, line %d", at.Pos.Line)
}
