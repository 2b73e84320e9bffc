package schema

import (
	"maps"
	"slices"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/guess"
)

// schemaType is a schema as a [guess.Type].
type schemaType struct{ *Schema }

func (t schemaType) FieldNames() []string {
	t.sortOnce.Do(func() { t.sortedNames = slices.Sorted(maps.Keys(t.Properties)) })
	return t.sortedNames
}

func (t schemaType) Field(name string) (guess.Field, bool) {
	property, declared := t.Properties[name]
	if !declared {
		return guess.Field{}, false
	}
	property = orAny(property)
	return guess.Field{
		Type:     schemaType{property},
		Required: slices.Contains(t.Required, name),
		// Nothing is known of the habits of those who write for this schema, so any level may have been forgotten.
		EasilyForgotten: true,
		MistakenAs:      property.MistakenAs,
	}, true
}

func (t schemaType) Item() guess.Type {
	if t.Items == nil {
		return nil
	}
	return schemaType{t.Items}
}

func (t schemaType) Resembles(value *tree.Node) bool {
	return t.types().Resembles(value)
}

// Reach is short, because every level is searched, and a distant match would be chance.
func (schemaType) Reach(string) int {
	return 3
}
