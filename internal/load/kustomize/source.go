package kustomize

import (
	"github.com/trellis/trellis/internal/load/render"

	"github.com/trellis/trellis/internal/core/tree"
)

// location is a file or a folder, by its name and its real path.
type location struct {
	name, path string
	// fetched holds it, unless it is the user's. Then its name is its path, and is never shown.
	fetched *render.Copy
}

func (l location) shown() string {
	return l.fetched.NameOf(l.name)
}

// source is a document of a file or, when text is set, the YAML in one of that document's strings.
type source struct {
	file  string
	doc   *tree.Document
	text  *tree.Node
	outer *source
	// fetched holds the file, unless that is the user's.
	fetched *render.Copy
	// template is set for what a chart has written, and finds a field of it.
	template func(tree.Path) render.Origin
	// laid is set for a kustomization that a tool has edited, and finds the values that it wrote. The others are those
	// of the written one or, if there is none, stand at what asks for the build.
	laid    map[*tree.Node]func() render.Origin
	written *source
	at      render.Origin
}

func (s source) inside(text *tree.Node) source {
	if s.written != nil && s.laid[text] == nil {
		return s.written.inside(text)
	}
	return source{file: s.file, doc: s.doc, text: text, outer: &s, fetched: s.fetched}
}

func (s source) origin(node *tree.Node) render.Origin {
	switch {
	case s.template != nil:
		return s.template(s.doc.Root.PathTo(node))
	case s.laid[node] != nil:
		return s.laid[node]()
	case s.written != nil:
		return s.written.origin(node)
	case s.laid != nil:
		return s.at
	}
	return s.place(node.KeyPos)
}

// isLaid reports whether it is a text that a tool has written into a kustomization.
func (s source) isLaid() bool {
	return s.outer != nil && (s.outer.laid != nil || s.outer.isLaid())
}

func (s source) place(pos tree.Position) render.Origin {
	if !s.isLaid() {
		return s.fetched.Place(render.Origin{File: s.file, Pos: s.position(pos), Document: s.doc})
	}
	at := s.outer.origin(s.text)
	if at.Document != nil && at.Remote == "" {
		lines := tree.LinesOf(string(at.Document.Text), at.Document.Line)
		if written, found := lines.InBlock(at.Pos.Line, tree.LinesOf(s.text.Text, 1), pos); found {
			at.Pos = written
		}
	}
	return at
}

// position maps a place in the source to its file. Only a literal block keeps its lines.
func (s source) position(pos tree.Position) tree.Position {
	if s.text == nil {
		return pos
	}
	if s.text.Style != tree.Literal || s.outer.text != nil {
		return s.outer.position(s.text.KeyPos)
	}
	lines := tree.LinesOf(string(s.doc.Text), s.doc.Line)
	if written, found := lines.InBlock(s.text.Pos.Line, tree.LinesOf(s.text.Text, 1), pos); found {
		return written
	}
	return s.text.KeyPos
}
