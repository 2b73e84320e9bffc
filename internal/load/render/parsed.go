package render

import (
	"bytes"
	"sync"

	"github.com/trellis/trellis/internal/core/tree"
)

// Parsed keeps the documents that several renderings read, such as those of a base. A nil one keeps nothing.
// It is safe for concurrent use.
type Parsed struct {
	byPlace sync.Map
}

type documentPlace struct {
	path  string
	index int
	line  int32
}

type parsedDocument struct {
	doc   *tree.Document
	parse func() error
}

// Parse returns a document of the file with this real path, parsed. Others may have it too, so it is read-only.
func (p *Parsed) Parse(path string, doc *tree.Document) (*tree.Document, error) {
	if p != nil {
		place := documentPlace{path, doc.Index, doc.Line}
		stored, _ := p.byPlace.LoadOrStore(place, parsedDocument{doc, sync.OnceValue(doc.Parse)})
		// Another workspace may have another file there.
		if known := stored.(parsedDocument); bytes.Equal(known.doc.Text, doc.Text) {
			return known.doc, known.parse()
		}
	}
	return doc, doc.Parse()
}
