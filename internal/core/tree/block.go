package tree

import (
	"slices"
	"strings"
)

// Lines is a text, cut up once however often a line is asked for.
type Lines struct {
	first int32
	lines []string
}

// LinesOf cuts up a text that starts at a line of its file.
func LinesOf(text string, first int32) Lines {
	return Lines{first, slices.Collect(strings.Lines(text))}
}

// At returns a line without its ending, or nothing when the text does not hold it.
func (l Lines) At(number int32) string {
	index := int(number - l.first)
	if index < 0 || index >= len(l.lines) {
		return ""
	}
	return strings.TrimRight(l.lines[index], "\r\n")
}

// InBlock turns a position in a string's content, which starts at line 1, into one in the file. That is possible
// when the string is a block that holds the line as it is, only indented, below the header's line.
func (l Lines) InBlock(header int32, content Lines, inner Position) (Position, bool) {
	line := content.At(inner.Line)
	indent, found := strings.CutSuffix(l.At(header+inner.Line), line)
	if !found || line == "" || strings.TrimSpace(indent) != "" {
		return Position{}, false
	}
	return Position{Line: header + inner.Line, Column: inner.Column + int32(len(indent))}, true
}
