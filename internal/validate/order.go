package validate

import (
	"bytes"
	"slices"

	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/read"

	"github.com/trellis/trellis/internal/core/finding"
)

// Outline is what LostDocuments needs to know of one document of a stream.
type Outline struct {
	Line int
	// Configuration names the first in it, and HasOthers says that it has objects that are none.
	Configuration *finding.Object
	HasOthers     bool
	// Empty says that it parsed to nothing, Separated that it starts with ---, and Broken that it did not parse.
	Empty, Separated, Broken bool
}

// OutlineOf returns the outline of a document.
func OutlineOf(doc *load.Document) Outline {
	outline := Outline{
		Line: int(doc.Line), Broken: doc.Problem != nil, Separated: bytes.HasPrefix(doc.Text, []byte("---")),
	}
	outline.Empty = doc.Root == nil && !outline.Broken
	for _, object := range doc.Objects {
		if object.Class != read.Configuration {
			outline.HasOthers = true
		} else if outline.Configuration == nil {
			outline.Configuration = new(finding.Identify(object.Root))
		}
	}
	return outline
}

// LostDocuments reports, by their index, the documents that Gardener loses by reading only the first of a
// configuration file. A stream that also has Kubernetes objects is evidently no such file.
func LostDocuments(stream []Outline) map[int]finding.Finding {
	at := slices.IndexFunc(stream, func(doc Outline) bool { return doc.Configuration != nil })
	if at < 0 || slices.ContainsFunc(stream, func(doc Outline) bool { return doc.HasOthers }) {
		return nil
	}
	first := 0
	if stream[0].Empty && !stream[0].Separated {
		// Comments above the first --- are no document.
		first = 1
	}
	message := "only the first document of a configuration is read, so this one is lost"
	if stream[first].Empty {
		message = "only the first document of a configuration is read, and it is empty, so this one is lost"
	}
	lost := map[int]finding.Finding{}
	for i := first + 1; i < len(stream); i++ {
		if !stream[i].Empty && !stream[i].Broken {
			lost[i] = finding.Finding{
				Rule: finding.ConfigHarmful, Message: message, Help: "remove the surplus --- above it",
				Line: stream[i].Line, Column: 1, Object: *stream[at].Configuration,
			}
		}
	}
	return lost
}
