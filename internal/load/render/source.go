package render

import (
	"bytes"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// source is a document of a file or, when text is set, the YAML in one of that document's strings.
type source struct {
	file  string
	doc   *tree.Document
	text  *tree.Node
	outer *source
}

func (s source) inside(text *tree.Node) source {
	return source{file: s.file, doc: s.doc, text: text, outer: &s}
}

func (s source) origin(node *tree.Node) Origin {
	return Origin{File: s.file, Pos: s.position(node.KeyPos), Document: s.doc}
}

// position maps a place in the source to its file. Only a literal block keeps its lines.
func (s source) position(pos tree.Position) tree.Position {
	if s.text == nil {
		return pos
	}
	if s.text.Style != tree.Literal || s.outer.text != nil {
		return s.outer.position(s.text.KeyPos)
	}
	line, at := s.text.Pos.Line+pos.Line, int32(1)
	for inner := range strings.Lines(s.text.Text) {
		if at == pos.Line {
			if indent, found := bytes.CutSuffix(s.doc.LineText(line), []byte(strings.TrimSuffix(inner, "\n"))); found {
				return tree.Position{Line: line, Column: int32(len(indent)) + pos.Column}
			}
			break
		}
		at++
	}
	return s.text.KeyPos
}
