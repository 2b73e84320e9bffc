package tree

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v4"
)

// syntaxError describes the error that version 3 of the YAML library gave for a text that starts on the line.
// That version accepts just what kubectl does, but names no column and often only the line where the enclosing
// block starts. Version 4 is exact, so it is asked for the place.
func syntaxError(err error, text []byte, line int32) *Error {
	message, mark := strings.TrimPrefix(err.Error(), "yaml: "), yaml.Mark{Line: 1}
	if _, scanErr := fmt.Sscanf(message, "line %d: ", &mark.Line); scanErr == nil {
		_, message, _ = strings.Cut(message, ": ")
	}
	if strings.Contains(message, "exceeded max depth") {
		return tooDeep(Position{line + int32(mark.Line) - 1, 1})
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
	if strings.HasPrefix(message, "unknown anchor") {
		// The name may be a password that starts with a star.
		message = "the alias names no anchor; quote a value that starts with *"
	}
	return &Error{Message: message, Pos: Position{line + int32(mark.Line) - 1, max(int32(mark.Column), 1)}}
}
