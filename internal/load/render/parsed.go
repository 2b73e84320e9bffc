package render

import (
	"bytes"

	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/core/tree"
)

// Parsed keeps the documents that several renderings read, such as those of a base. A nil one keeps nothing.
// It is safe for concurrent use.
type Parsed struct {
	byPlace parallel.Once[documentPlace, parsedDocument]
	repeats tree.Repeats
}

type documentPlace struct {
	path  string
	index int
	line  int32
}

type parsedDocument struct {
	doc *tree.Document
	err error
}

// Parse returns a document of the file with this real path, parsed. Others may have it too, so it is read-only.
func (p *Parsed) Parse(path string, doc *tree.Document) (*tree.Document, error) {
	if p != nil {
		place := documentPlace{path, doc.Index, doc.Line}
		known := p.byPlace.Do(place, func() parsedDocument { return parsedDocument{doc, doc.Parse()} })
		// Another workspace may have another file there.
		if bytes.Equal(known.doc.Text, doc.Text) {
			return known.doc, known.err
		}
	}
	return doc, doc.Parse()
}

// ParseOwn fills in the tree of a document that is read only once, though others may have the same text.
func (p *Parsed) ParseOwn(doc *tree.Document) error {
	if p == nil {
		return doc.Parse()
	}
	return p.repeats.Parse(doc)
}
