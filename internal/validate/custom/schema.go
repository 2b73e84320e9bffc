package custom

import (
	"maps"
	"slices"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/trellis/trellis/internal/validate/expect"
	"github.com/trellis/trellis/internal/validate/guess"
)

// schema is that of one value, in both of the server's forms. What is costly is made on first use.
type schema struct {
	expect.Types
	// props has the keywords of this level alone.
	props      *apiextensions.JSONSchemaProps
	structural *structuralschema.Structural
	inside     inside
	// number tells it from the others of its [Schemas].
	number int
	// isResource marks the root and embedded resources.
	isResource bool
	names      func() []string
	keywords   func() keywords
	// rules is nil without any.
	rules func() *program
}

// inside has the schemas of what a value holds.
type inside struct {
	properties    map[string]*schema
	items, others *schema
	// defaulted names the properties that have a default.
	defaulted []string
	// hasResource says that one is embedded, and hasDefault that there is one, at any depth.
	hasResource, hasDefault bool
}

func newSchema(level *props, structural *structuralschema.Structural, in inside, minor int) *schema {
	s := &schema{props: level, structural: structural, inside: in, isResource: level.XEmbeddedResource}
	switch {
	case level.XIntOrString:
		s.Types = expect.Types{"integer", "string"}
	case level.Type != "":
		s.Types = expect.Types{level.Type}
	}
	s.names = sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(in.properties)) })
	s.keywords = sync.OnceValue(func() keywords { return compileKeywords(level, minor) })
	if len(structural.XValidations) > 0 {
		s.rules = sync.OnceValue(s.compileRules)
	}
	return s
}

// anything stands in where a value has no schema.
var anything = sync.OnceValue(func() *schema {
	return newSchema(&props{}, &structuralschema.Structural{}, inside{}, 0)
})

// entry returns the schema of a key's value, or nil.
func (in inside) entry(key string) *schema {
	if property := in.properties[key]; property != nil {
		return property
	}
	return in.others
}

// FieldNames implements [guess.Type].
func (s *schema) FieldNames() []string {
	return s.names()
}

// Field implements [guess.Type].
func (s *schema) Field(name string) (guess.Field, bool) {
	property := s.inside.properties[name]
	if property == nil {
		return guess.Field{}, false
	}
	// Nothing is known of the habits of those who write for this schema, so any level may have been forgotten.
	return guess.Field{Type: property, Required: slices.Contains(s.props.Required, name), EasilyForgotten: true}, true
}

// Item implements [guess.Type].
func (s *schema) Item() guess.Type {
	if items := s.inside.items; items != nil {
		return items
	}
	return nil
}

// Reach implements [guess.Type]. It is short, because every level is searched, and a distant match would be chance.
func (*schema) Reach(string) int {
	return 3
}
