package tree

import (
	"bytes"
	"slices"
)

// lineMap turns the YAML library's positions into those of the file. The library also counts a lone carriage
// return and three Unicode characters as line breaks, which git and kubectl's splitting do not.
type lineMap struct {
	first int32
	// starts has the place of each of the library's lines, and is nil when the two agree.
	starts []Position
}

func newLineMap(text []byte, first int32) lineMap {
	lines := lineMap{first: first}
	oddBreaks := []string{"\u0085", "\u2028", "\u2029"}
	if bytes.Count(text, []byte("\r")) == bytes.Count(text, []byte("\r\n")) &&
		!slices.ContainsFunc(oddBreaks, func(odd string) bool { return bytes.Contains(text, []byte(odd)) }) {
		return lines
	}
	at := Position{first, 1}
	lines.starts = []Position{at}
	for _, character := range string(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))) {
		at.Column++
		if character == '\n' {
			at = Position{at.Line + 1, 1}
		}
		if character == '\n' || character == '\r' || slices.Contains(oddBreaks, string(character)) {
			lines.starts = append(lines.starts, at)
		}
	}
	return lines
}

func (m lineMap) position(line, column int) Position {
	line, column = max(line, 1), max(column, 1)
	if m.starts == nil {
		return Position{m.first + int32(line) - 1, int32(column)}
	}
	start := m.starts[min(line, len(m.starts))-1]
	return Position{start.Line, start.Column + int32(column) - 1}
}
