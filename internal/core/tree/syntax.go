package tree

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v4"
)

// syntaxError describes the error that version 3 of the YAML library gave.
// That version accepts just what kubectl does, but names no column and often only the line where the enclosing
// block starts. Version 4 is exact, so it is asked for the place.
func syntaxError(err error, text []byte, lines lineMap) *Error {
	message, line, cause := readLibraryError(err)
	if cause == nestedTooDeep {
		return tooDeep(lines.position(line, 1))
	}
	mark := yaml.Mark{Line: line}
	var failure *yaml.LoadError
	if errors.As(yaml.Load(text, new([]yaml.Node), yaml.WithAllDocuments()), &failure) {
		mark = failure.Mark
		switch {
		case mark.Line == 0:
			// A byte that is not text has only an offset.
			mark.Line = 1 + bytes.Count(text[:min(mark.Index, len(text))], []byte("\n"))
			message += "; save the file as UTF-8, or as UTF-16 with a byte order mark"
		case failure.ContextMark.Line > 0 && cause == leftUnfinished:
			// The parser notices these only after the place that needs mending.
			mark = failure.ContextMark
			message += " " + failure.ContextMsg
		}
	}
	pos := lines.position(mark.Line, mark.Column)
	doc := Document{Text: text, Line: lines.first}
	culprit := doc.LineText(pos.Line)
	indent := culprit[:len(culprit)-len(bytes.TrimLeft(culprit, " \t"))]
	switch noBreakSpace := []byte("\u00a0"); {
	case cause == unknownAnchor:
		// The name may be a password that starts with a star.
		message = "the alias names no anchor; quote a value that starts with *"
	case bytes.ContainsRune(indent, '\t'):
		message = "the line is indented with a tab, where YAML needs spaces"
	case bytes.Contains(culprit, []byte("{{")) || bytes.Contains(culprit, []byte("{%")):
		message += "; if this is a template, render it first"
	case bytes.Contains(culprit, noBreakSpace) || bytes.Contains(doc.LineText(pos.Line-1), noBreakSpace):
		message += "; this line or the one above has a no-break space (U+00A0), which is no space to YAML"
	}
	return &Error{Message: message, Pos: pos}
}

// syntaxCause tells apart the syntax errors that need a treatment of their own.
type syntaxCause int

const (
	otherCause syntaxCause = iota
	nestedTooDeep
	// leftUnfinished is a key without its colon, or a quote that is never closed.
	leftUnfinished
	unknownAnchor
)

// readLibraryError takes apart an error of version 3 of the YAML library, which is nothing but text.
// Version 4 adds a place and a stage, but no cause either. Only this function depends on the library's wording.
func readLibraryError(err error) (message string, line int, cause syntaxCause) {
	message = strings.TrimPrefix(err.Error(), "yaml: ")
	line = 1
	if _, scanErr := fmt.Sscanf(message, "line %d: ", &line); scanErr == nil {
		_, message, _ = strings.Cut(message, ": ")
	}
	switch {
	case strings.Contains(message, "exceeded max depth"):
		cause = nestedTooDeep
	case strings.Contains(message, "expected ':'"), strings.Contains(message, "end of stream"):
		cause = leftUnfinished
	case strings.HasPrefix(message, "unknown anchor"):
		cause = unknownAnchor
	}
	return message, line, cause
}
