package edit

import (
	"bytes"
	"strings"
)

// text is a document's text, with the questions that editing asks about its lines.
type text []byte

// at returns the byte at the offset, and a line break outside the text.
func (t text) at(offset int) byte {
	if offset < 0 || offset >= len(t) {
		return '\n'
	}
	return t[offset]
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' }
func isBreak(c byte) bool { return c == '\n' || c == '\r' }
func isBlank(c byte) bool { return isSpace(c) || isBreak(c) }

func (t text) afterSpaces(offset int) int {
	for isSpace(t.at(offset)) {
		offset++
	}
	return offset
}

func (t text) beforeSpaces(offset int) int {
	for isSpace(t.at(offset - 1)) {
		offset--
	}
	return offset
}

// startsLine reports whether only indentation comes before the offset.
func (t text) startsLine(offset int) bool {
	return t.at(t.beforeSpaces(offset)-1) == '\n'
}

// endsLine reports whether at most a comment comes after the offset.
func (t text) endsLine(offset int) bool {
	next := t.at(t.afterSpaces(offset))
	return isBreak(next) || next == '#'
}

// indentation returns the spaces directly before the offset.
func (t text) indentation(offset int) string {
	return string(t[t.beforeSpaces(offset):offset])
}

// column counts from 0, in bytes.
func (t text) column(offset int) int {
	return offset - bytes.LastIndexByte(t[:offset], '\n') - 1
}

func (t text) nextLine(offset int) int {
	if length := bytes.IndexByte(t[offset:], '\n'); length >= 0 {
		return offset + length + 1
	}
	return len(t)
}

// lineEnd returns where the line's ending starts.
func (t text) lineEnd(offset int) int {
	end := t.nextLine(offset)
	for end > offset && isBreak(t[end-1]) {
		end--
	}
	return end
}

// ending returns the ending of the line that holds the offset.
func (t text) ending(offset int) string {
	if t.at(t.nextLine(offset)-2) == '\r' {
		return "\r\n"
	}
	return "\n"
}

func (t text) breaks(from, to int) int {
	return bytes.Count(t[from:to], []byte("\n"))
}

// afterBlankLines takes and returns the start of a line.
func (t text) afterBlankLines(line int) int {
	for line < len(t) && isBreak(t.at(t.afterSpaces(line))) {
		line = t.nextLine(line)
	}
	return line
}

// afterEntry returns the start of the line after an entry that ends at the
// offset. Comments that are indented beyond its column still belong to it.
func (t text) afterEntry(offset, column int) int {
	for end := t.nextLine(offset); ; {
		line := t.afterBlankLines(end)
		first := t.afterSpaces(line)
		if t.at(first) != '#' || first-line <= column {
			return end
		}
		end = t.nextLine(line)
	}
}

func spaces(count int) string {
	return strings.Repeat(" ", count)
}
