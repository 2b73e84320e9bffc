package fix

import (
	"slices"

	"github.com/trellis/trellis/internal/load"
)

// document is one of a file, which goes by its real path.
type document struct {
	file  string
	index int
}

func (t *trial) documentOf(fix offer) document {
	return document{t.realPath(fix.file), fix.repair.Document}
}

func (t *trial) byDocument(fixes []offer) map[document][]offer {
	grouped := map[document][]offer{}
	for _, fix := range fixes {
		edited := t.documentOf(fix)
		grouped[edited] = append(grouped[edited], fix)
	}
	return grouped
}

// nearTo returns the fixes of the document in which an object starts, and of those that its own offers would edit.
func (t *trial) nearTo(object *load.Document, own []offer, fixes map[document][]offer) (near []offer) {
	var sources []document
	if start := object.Locate(nil); start.Document != nil {
		sources = append(sources, document{t.realPath(start.File), start.Document.Index})
	}
	for _, fix := range own {
		sources = append(sources, t.documentOf(fix))
	}
	for i, source := range sources {
		if !slices.Contains(sources[:i], source) {
			near = append(near, fixes[source]...)
		}
	}
	return near
}
