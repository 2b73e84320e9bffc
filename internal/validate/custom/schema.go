package custom

import (
	"maps"
	"slices"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/expect"
	"github.com/trellis/trellis/internal/validate/guess"
)

// schema is that of one value, in both of the server's forms. What is costly is made on first use.
type schema struct {
	expect.Types
	props      *apiextensions.JSONSchemaProps
	structural *structuralschema.Structural
	// isResource marks the root and embedded resources.
	isResource bool
	// mayEmbed is set at the root, unless no field holds a resource. So is defaults.
	mayEmbed bool
	defaults func() *structuralschema.Structural
	inside   func() inside
	keywords func() keywords
	// rules is nil without any.
	rules func() *program
}

// inside has the schemas of what a value holds.
type inside struct {
	properties map[string]*schema
	// names are the keys of properties, sorted.
	names         []string
	items, others *schema
}

func parseSchema(openAPI *tree.Node, minor int) (*schema, error) {
	written, err := propsOf(openAPI, appendSchema)
	if err != nil {
		return nil, err
	}
	var props apiextensions.JSONSchemaProps
	err = apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(written, &props, nil)
	if err != nil {
		return nil, err
	}
	structural, err := structuralschema.NewStructural(&props)
	if err != nil {
		return nil, err
	}
	root := newSchema(&props, structural, minor)
	root.isResource = true
	root.mayEmbed = mayEmbed(openAPI)
	root.defaults = sync.OnceValue(func() *structuralschema.Structural { return onlyDefaults(structural) })
	return root, nil
}

func mayEmbed(node *tree.Node) bool {
	for i := range node.Children {
		if mayEmbed(&node.Children[i]) {
			return true
		}
	}
	return node.Key == "x-kubernetes-embedded-resource"
}

func newSchema(props *apiextensions.JSONSchemaProps, structural *structuralschema.Structural, minor int) *schema {
	s := &schema{props: props, structural: structural, isResource: props.XEmbeddedResource}
	switch {
	case props.XIntOrString:
		s.Types = expect.Types{"integer", "string"}
	case props.Type != "":
		s.Types = expect.Types{props.Type}
	}
	s.inside = sync.OnceValue(func() inside { return s.open(minor) })
	s.keywords = sync.OnceValue(func() keywords { return compileKeywords(props, minor) })
	if len(structural.XValidations) > 0 {
		s.rules = sync.OnceValue(s.compileRules)
	}
	return s
}

func (s *schema) open(minor int) inside {
	in := inside{properties: map[string]*schema{}, names: slices.Sorted(maps.Keys(s.props.Properties))}
	for name, property := range s.props.Properties {
		in.properties[name] = newSchema(&property, new(s.structural.Properties[name]), minor)
	}
	if items := s.structural.Items; items != nil {
		in.items = newSchema(s.props.Items.Schema, items, minor)
	}
	if others := s.structural.AdditionalProperties; others != nil && others.Structural != nil {
		in.others = newSchema(s.props.AdditionalProperties.Schema, others.Structural, minor)
	}
	return in
}

// anything stands in where a value has no schema.
var anything = sync.OnceValue(func() *schema {
	return newSchema(&apiextensions.JSONSchemaProps{}, &structuralschema.Structural{}, 0)
})

// entry returns the schema of a key's value, or nil.
func (in inside) entry(key string) *schema {
	if property := in.properties[key]; property != nil {
		return property
	}
	return in.others
}

func (s *schema) checkStructural() error {
	if problems := structuralschema.ValidateStructural(nil, s.structural); len(problems) > 0 {
		return problems[0]
	}
	return nil
}

// FieldNames implements [guess.Type].
func (s *schema) FieldNames() []string {
	return s.inside().names
}

// Field implements [guess.Type].
func (s *schema) Field(name string) (guess.Field, bool) {
	property := s.inside().properties[name]
	if property == nil {
		return guess.Field{}, false
	}
	// Nothing is known of the habits of those who write for this schema, so any level may have been forgotten.
	return guess.Field{Type: property, Required: slices.Contains(s.props.Required, name), EasilyForgotten: true}, true
}

// Item implements [guess.Type].
func (s *schema) Item() guess.Type {
	if items := s.inside().items; items != nil {
		return items
	}
	return nil
}

// Reach implements [guess.Type]. It is short, because every level is searched, and a distant match would be chance.
func (*schema) Reach(string) int {
	return 3
}
