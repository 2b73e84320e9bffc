package pipeline

import (
	"context"
	"slices"

	"github.com/trellis/trellis/internal/core/parallel"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/read"
	"github.com/trellis/trellis/internal/output/account"
	"github.com/trellis/trellis/internal/output/redact"
)

// Deployed is an object that would be deployed, with its secrets masked.
type Deployed struct {
	Root *tree.Node
	// Cluster is empty unless Flux or Argo CD deploys it, and Via for an object of a plain file.
	Cluster string
	Via     []string
	File    string
	Line    int
}

// Deployed is Run for a caller that also needs what would be deployed, scope by scope.
func (c *Checker) Deployed(ctx context.Context, request Request) (*account.Report, []Deployed, error) {
	r := c.start(ctx, request)
	defer r.fail(nil)
	r.keepsTrees = true
	inputs, err := r.load()
	if err != nil {
		return nil, nil, err
	}
	// The report empties the shelves, and only it knows all the fragments.
	found := deployables(inputs.scopes)
	report, err := r.report(inputs)
	if err != nil {
		return nil, nil, err
	}
	found = slices.DeleteFunc(found, func(d deployable) bool { return d.doc.fragment })
	return report, r.masked(found), context.Cause(r.ctx)
}

type deployable struct {
	Deployed
	doc *document
}

func deployables(scopes []*scope) (found []deployable) {
	for _, s := range scopes {
		for doc := range s.documents() {
			if len(doc.objects) == 0 || !doc.unit.isDeployed() {
				continue
			}
			opened := doc.shelf.open()
			for _, written := range opened.Objects {
				if written.Class != read.Malformed {
					object := Deployed{Root: written.Root, Cluster: s.cluster, Via: doc.unit.Via}
					object.File, object.Line = opened.Start(written)
					found = append(found, deployable{object, doc})
				}
			}
		}
	}
	return found
}

func (u *unit) isDeployed() bool {
	return !u.Context && u.deploys()
}

// deploys reports whether the unit's objects reach a cluster by themselves.
func (u *unit) deploys() bool {
	isComponent := u.Rendering != nil && u.Rendering.IsComponent
	return u.Host == nil && !u.source.Standing.Unused && !isComponent
}

func (r *run) masked(found []deployable) []Deployed {
	roots := make([]*tree.Node, len(found))
	for i := range found {
		roots[i] = found[i].Root
	}
	common := redact.NewMasker(roots)
	maskers := map[*unit]redact.Masker{}
	for _, d := range found {
		if _, isKnown := maskers[d.doc.unit]; isKnown {
			continue
		}
		maskers[d.doc.unit] = common
		if rendering := d.doc.unit.Rendering; rendering != nil {
			maskers[d.doc.unit] = common.Knowing(rendering.Secrets)
		}
	}
	return parallel.Map(r.ctx, found, func(d deployable, _ parallel.Share) Deployed {
		masker := maskers[d.doc.unit]
		shown := Deployed{Root: masker.Object(d.Root), Cluster: masker.Name(d.Cluster), File: d.File, Line: d.Line}
		for _, name := range d.Via {
			shown.Via = append(shown.Via, masker.Name(name))
		}
		return shown
	})
}
