// Package definitions finds the CRDs that apply to a custom resource.
package definitions

import (
	"iter"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/relate"
	"github.com/trellis/trellis/internal/validate"
	"github.com/trellis/trellis/internal/validate/custom"
)

// Copy is one CRD among the inputs.
type Copy struct {
	*validate.Definition
	// Scope is the number of its scope.
	Scope int
	Place relate.Place
}

// anyScope lists the copies of all scopes, since a CRD is cluster-wide.
const anyScope = -1

type key struct {
	validate.GroupKind
	scope int
}

// Index holds the CRDs of a run. It is safe for concurrent use.
type Index struct {
	copies map[key]*relate.Nearby[*custom.Definition]
	// kinds has those of each group.
	kinds map[string][]string
}

// NewIndex lets equal copies share one definition, which is then compiled once.
func NewIndex(copies iter.Seq[Copy]) Index {
	found := map[key][]relate.Placed[*custom.Definition]{}
	alike := map[custom.Digest]*custom.Definition{}
	for crd := range copies {
		if alike[crd.Digest()] == nil {
			alike[crd.Digest()] = crd.Definition.Definition
		}
		placed := relate.Placed[*custom.Definition]{Place: crd.Place, Value: alike[crd.Digest()]}
		for _, at := range []key{{crd.GroupKind, crd.Scope}, {crd.GroupKind, anyScope}} {
			found[at] = append(found[at], placed)
		}
	}
	index := Index{copies: map[key]*relate.Nearby[*custom.Definition]{}, kinds: map[string][]string{}}
	for at, placed := range found {
		index.copies[at] = relate.NewNearby(placed)
		if at.scope == anyScope {
			index.kinds[at.Group] = append(index.kinds[at.Group], at.Kind)
		}
	}
	return index
}

// Nearest returns the different definitions among the copies that are nearest to a place, in its own scope if any.
func (x Index) Nearest(kind validate.GroupKind, scope int, from relate.Place) []*custom.Definition {
	for _, at := range []key{{kind, scope}, {kind, anyScope}} {
		if copies := x.copies[at]; copies != nil {
			return copies.Nearest(from)
		}
	}
	return nil
}

// Has reports whether a scope has a copy of its own.
func (x Index) Has(kind validate.GroupKind, scope int) bool {
	return x.copies[key{kind, scope}] != nil
}

// Meant returns the kind of the same group that an undefined one is a slip of, or nothing.
func (x Index) Meant(typed validate.GroupKind) (meant string) {
	for _, known := range x.kinds[typed.Group] {
		if kinds.IsSlip(typed.Kind, known) && (meant == "" || known < meant) {
			meant = known
		}
	}
	return meant
}
