package tree

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
)

// The limits on one document.
const (
	MaxBytes = 64 << 20
	MaxDepth = 500
)

// Document is one document of a stream.
type Document struct {
	// Text is UTF-8 without a byte order mark, and starts with the document's `---` line if it has one.
	// The texts of a stream's documents add up to the stream.
	Text []byte
	// Index counts the documents before this one, empty ones included.
	Index int
	// Alone says that the stream has no other.
	Alone bool
	// Line is where Text starts in the file.
	Line int32
	// Root is set by Parse, and stays nil when the document is empty.
	Root *Node
	// JSON says that Parse found plain JSON.
	JSON bool
	// Ambiguous says that Parse found what other readers of YAML may take differently: `yes`, a date, a key that is no
	// string, a tag or an alias.
	Ambiguous bool
	// Flaws is set by Parse.
	Flaws []Flaw
	// Part is set for some of the items of a long list.
	Part *ListPart
}

// Flaw is something that YAML allows and Kubernetes does not, so it matters only in a Kubernetes object.
type Flaw struct {
	Message string
	Path    Path
	Pos     Position
	// Duplicate marks a repeated key. The tree holds its last value.
	Duplicate bool
	// SameValue says that both values of a repeated key are equal, and Tolerated that whatever reads it accepts it.
	SameValue, Tolerated bool
}

// Error says why a document cannot be read. Its message holds none of the document's values.
type Error struct {
	Message string
	Pos     Position
	// Limit says that the document may be well-formed but is past a limit.
	Limit bool
	// Encrypted says that the whole file is, so that it has no fault.
	Encrypted bool
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d: %s", e.Pos.Line, e.Message)
}

func tooDeep(pos Position) *Error {
	return &Error{Message: fmt.Sprintf("the document nests deeper than the limit of %d", MaxDepth), Pos: pos, Limit: true}
}

// Parse fills in the document's tree, or returns an *Error.
func (d *Document) Parse() error {
	if d.Part != nil && d.Part.column > 0 {
		return d.parseJSONItem()
	}
	body := d.Text
	line := d.Line
	if first, rest, _ := bytes.Cut(body, []byte("\n")); isBareSeparator(first) {
		body = rest
		line++
	} else if startsDocument(first) {
		d.Flaws = append(d.Flaws, Flaw{Message: "kubectl allows only a comment after ---", Pos: Position{line, 1}})
	}
	// YAML parsers refuse some JSON, such as escaped surrogate pairs.
	if opensJSON(body) && json.Valid(body) {
		d.JSON = true
		return d.parseJSON(body, line)
	}
	return d.parseYAML(body, line)
}

// LineText returns a line of the file without its ending, or nothing when the document does not hold it.
func (d *Document) LineText(line int32) []byte {
	at := d.Line
	for text := range bytes.Lines(d.Text) {
		if at == line {
			return bytes.TrimRight(text, "\r\n")
		}
		at++
	}
	return nil
}

// ParseAll splits and parses a whole stream, stopping at its first error.
func ParseAll(stream []byte) ([]*Document, error) {
	return ReadAll(bytes.NewReader(stream))
}

// ReadAll is ParseAll for a stream that is not in memory.
func ReadAll(stream io.Reader) ([]*Document, error) {
	var docs []*Document
	for doc, err := range Split(stream) {
		if err == nil {
			err = doc.Parse()
		}
		if err != nil {
			return nil, err
		}
		docs = append(docs, doc)
	}
	return docs, nil
}
