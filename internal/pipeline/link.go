package pipeline

import (
	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/relate"
	"github.com/trellis/trellis/internal/relate/definitions"
)

// linked is what the second stage yields.
type linked struct {
	// graphs has one for each scope.
	graphs      []*relate.Graph
	definitions definitions.Index
}

// link is the second stage: it works out how the objects of each scope bear on each other, and which CRDs there are.
func (r *run) link(inputs *loaded) linked {
	graphs := parallel.Map(r.ctx, inputs.scopes, func(s *scope, _ parallel.Share) *relate.Graph {
		return relate.Link(s.summaries(), s.sight())
	})
	definers := inputs.scopes
	if inputs.definers != nil {
		definers = inputs.definers
	}
	crds := func(yield func(definitions.Copy) bool) {
		for number, s := range definers {
			for doc, o := range s.objects() {
				crd := o.verdict().Definition
				if crd != nil && !yield(definitions.Copy{Definition: crd, Scope: number, Place: doc.unit.place}) {
					return
				}
			}
		}
	}
	return linked{graphs: graphs, definitions: definitions.NewIndex(crds)}
}
