package pipeline

import (
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/relate"
	"github.com/trellis/trellis/internal/validate/schema"
)

// definitions are the CRDs of a run. One of another scope still counts, since a CRD is cluster-wide.
type definitions struct {
	copies map[definitionKey]*relate.Nearby[*schema.Definition]
}

// definitionKey has no scope for the copies in all of them.
type definitionKey struct {
	groupKind
	scope *scope
}

func indexDefinitions(scopes []*scope) *definitions {
	found := map[definitionKey][]relate.Placed[*schema.Definition]{}
	// Equal copies share one definition, which is compiled once.
	alike := map[schema.Digest]*schema.Definition{}
	for _, in := range scopes {
		for it := range items(in.sources) {
			if it.definition == nil {
				continue
			}
			digest := it.definition.Digest()
			if alike[digest] == nil {
				alike[digest] = it.definition.Definition
			}
			placed := relate.Placed[*schema.Definition]{Place: it.doc.src.place, Value: alike[digest]}
			for _, key := range []definitionKey{{it.definition.groupKind, in}, {it.definition.groupKind, nil}} {
				found[key] = append(found[key], placed)
			}
		}
	}
	index := &definitions{copies: map[definitionKey]*relate.Nearby[*schema.Definition]{}}
	for key, placed := range found {
		index.copies[key] = relate.NewNearby(placed)
	}
	return index
}

// nearest returns the different definitions among the copies that are nearest to the object, in its own scope if any.
func (d *definitions) nearest(it *item) []*schema.Definition {
	kind := groupKind{kinds.GroupOf(it.id.APIVersion), it.id.Kind}
	copies := d.copies[definitionKey{kind, it.doc.src.scope}]
	if copies == nil {
		copies = d.copies[definitionKey{kind, nil}]
	}
	if copies == nil {
		return nil
	}
	return copies.Nearest(it.doc.src.place)
}

// validateAgainst finds an object wrong only if every definition refuses it, and then goes by the most lenient.
func validateAgainst(candidates []*schema.Definition, resource *tree.Node) []finding.Finding {
	var fewest []finding.Finding
	least := -1
	for _, candidate := range candidates {
		findings := candidate.Validate(resource)
		weight := 0
		for i := range findings {
			weight += refusalWeight(&findings[i])
		}
		if least < 0 || weight < least {
			fewest, least = findings, weight
		}
		if least == 0 {
			break
		}
	}
	return fewest
}

// refusalWeight counts a copy that does not serve the version as further off than one with complaints about fields.
func refusalWeight(f *finding.Finding) int {
	switch f.Rule {
	case finding.DeprecatedAPI:
		return 1
	case finding.UnknownKind:
		return 1 << 20
	default:
		return 2
	}
}
