package pipeline

import (
	"context"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/account"
	"github.com/trellis/trellis/internal/validate"
	"github.com/trellis/trellis/internal/validate/custom"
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
	index := r.link(inputs).definitions
	for number, s := range inputs.scopes {
		for doc := range s.documents() {
			if doc.unit.Host != nil || doc.unit.Context {
				continue
			}
			inspected := validate.Document{Document: doc.shelf.open()}
			for i := range doc.objects {
				inspected.Verdicts = append(inspected.Verdicts, doc.objects[i].verdict().Verdict)
				around := surroundings{scope: number, definitions: index}
				definition := r.definitionOf(doc.unit, &doc.objects[i], inspected.Objects[i].Root, around)
				inspected.Schemas = append(inspected.Schemas, definition)
			}
			documents = append(documents, inspected)
		}
	}
	report, err := r.report(inputs)
	return report, documents, err
}

// definitionOf returns what a custom resource is judged by, or nil.
func (r *run) definitionOf(u *unit, o *object, root *tree.Node, around surroundings) *custom.Definition {
	if !o.verdict().Custom {
		return nil
	}
	if crds := around.definitions.Nearest(o.verdict().kind, around.scope, u.place); len(crds) > 0 {
		lenient, _ := validate.MostLenient(crds, root)
		return lenient
	}
	if found := r.schemas.Find(typeOf(u.options, root)).Schema; found != nil {
		return found.Definition
	}
	return nil
}
