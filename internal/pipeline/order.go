package pipeline

import (
	"bytes"
	"cmp"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/load/read"
)

// checkDocumentOrder reports what Gardener loses by reading only the first document of a configuration file.
// A stream that also has Kubernetes objects is evidently not such a file.
func (r *run) checkDocumentOrder(src *source) {
	var configuration *item
	for _, doc := range src.docs {
		for _, it := range doc.items {
			if it.Class != read.Configuration {
				return
			}
			configuration = cmp.Or(configuration, it)
		}
	}
	if configuration == nil {
		return
	}
	// Comments above the first --- are no document.
	docs := src.docs
	if docs[0].empty && !bytes.HasPrefix(docs[0].Text, []byte("---")) {
		docs = docs[1:]
	}
	for _, doc := range docs[1:] {
		if doc.empty || doc.findings != nil {
			continue
		}
		f := finding.Finding{
			Rule: finding.ConfigHarmful, Message: "Gardener reads only the first document of a configuration, so this one is lost",
			Help: "remove the surplus --- above it", Line: int(doc.Line), Column: 1, Object: configuration.id,
		}
		if docs[0].empty {
			f.Message = "Gardener reads only the first document of a configuration, which is empty, so this one is lost"
		}
		doc.skipped, doc.findings = "", r.appendFinding(nil, doc, nil, f)
	}
}
