package pipeline

import (
	"context"

	"github.com/trellis/trellis/internal/output/account"
	"github.com/trellis/trellis/internal/validate"
)

// Inspect is Run for a caller that also needs the documents. It leaves out those inside objects.
func (c *Checker) Inspect(ctx context.Context, request Request) (*account.Report, []validate.Document, error) {
	r := c.start(ctx, request)
	defer r.fail(nil)
	r.keepsTrees = true
	inputs, err := r.load()
	if err != nil {
		return nil, nil, err
	}
	var documents []validate.Document
	for _, s := range inputs.scopes {
		for doc := range s.documents() {
			if doc.unit.Host != nil || doc.unit.Context {
				continue
			}
			inspected := validate.Document{Document: doc.shelf.open()}
			for i := range doc.objects {
				inspected.Verdicts = append(inspected.Verdicts, doc.objects[i].verdict().Verdict)
			}
			documents = append(documents, inspected)
		}
	}
	report, err := r.report(inputs)
	return report, documents, err
}
