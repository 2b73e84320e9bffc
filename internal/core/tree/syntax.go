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
	message, mark := strings.TrimPrefix(err.Error(), "yaml: "), yaml.Mark{Line: 1}
	if _, scanErr := fmt.Sscanf(message, "line %d: ", &mark.Line); scanErr == nil {
		_, message, _ = strings.Cut(message, ": ")
	}
	if strings.Contains(message, "exceeded max depth") {
		return tooDeep(lines.position(mark.Line, 1))
	}
	var failure *yaml.LoadError
	if errors.As(yaml.Load(text, new([]yaml.Node), yaml.WithAllDocuments()), &failure) {
		mark = failure.Mark
		switch {
		case mark.Line == 0:
			// A byte that is not text has only an offset.
			mark.Line = 1 + bytes.Count(text[:min(mark.Index, len(text))], []byte("\n"))
			message += "; save the file as UTF-8, or as UTF-16 with a byte order mark"
		case failure.ContextMark.Line > 0 && (strings.Contains(message, "expected ':'") || strings.Contains(message, "end of stream")):
			// The parser notices these only after the place that needs mending.
			mark, message = failure.ContextMark, message+" "+failure.ContextMsg
		}
	}
	pos := lines.position(mark.Line, mark.Column)
	doc := Document{Text: text, Line: lines.first}
	culprit := doc.LineText(pos.Line)
	indent := culprit[:len(culprit)-len(bytes.TrimLeft(culprit, " \t"))]
	switch noBreakSpace := []byte("\u00a0"); {
	case strings.HasPrefix(message, "unknown anchor"):
		// The name may be a password that starts with a star.
		message = "the alias names no anchor; quote a value that starts with *"
	case bytes.ContainsRune(indent, '\t'):
		message = "the line is indented with a tab, where YAML needs spaces"
	case bytes.Contains(culprit, noBreakSpace) || bytes.Contains(doc.LineText(pos.Line-1), noBreakSpace):
		message += "; this line or the one above has a no-break space (U+00A0), which is no space to YAML"
	}
	return &Error{Message: message, Pos: pos}
}
