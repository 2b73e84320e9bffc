// Package reference reads the documentation of a configuration's fields out of its JSON Schema.
// Both `trellis explain` and the field reference in the manual come from here.
package reference

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/validate/schema"
	"github.com/trellis/trellis/schemas/generate"
)

// Field is the documentation of one field.
type Field struct {
	// Path has dots between keys, and [] for an item of a list.
	Path string
	// Type includes the values that are allowed, where they are restricted.
	Type string
	// Default is empty for a field that has none.
	Default     string
	Since       string
	Description string
	Pitfalls    []string
	// Keys are those of a section's documented fields.
	Keys []string
}

// Fields returns the documented fields, each before those inside it, and otherwise in alphabetical order.
func Fields(root *schema.Schema) []Field {
	return appendFields(nil, root, "")
}

func appendFields(fields []Field, parent *schema.Schema, prefix string) []Field {
	for _, key := range documentedKeys(parent) {
		property := parent.Properties[key]
		inner := property
		innerPrefix := prefix + key + "."
		if property.Items != nil {
			inner = property.Items
			innerPrefix = prefix + key + "[]."
		}
		paragraphs := strings.Split(property.Description, "\n\n"+generate.PitfallPrefix)
		fields = appendFields(append(fields, Field{
			Path:        prefix + key,
			Type:        typeOf(property),
			Default:     defaultOf(property),
			Since:       property.Since,
			Description: paragraphs[0],
			Pitfalls:    paragraphs[1:],
			Keys:        documentedKeys(inner),
		}), inner, innerPrefix)
	}
	return fields
}

func documentedKeys(s *schema.Schema) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Properties)), func(key string) bool {
		property := s.Properties[key]
		return property.Undocumented || property.Removal != ""
	})
}

func typeOf(s *schema.Schema) string {
	if len(s.Type) == 0 {
		return "free-form"
	}
	name := cmp.Or(s.TypeName, s.Type[0])
	switch {
	case s.Items != nil && len(s.Items.Enum) > 0:
		return name + " of " + strings.Join(s.Items.Choices(), ", ")
	case len(s.Enum) > 0:
		return name + ": " + strings.Join(s.Choices(), ", ")
	case s.Minimum != "" && s.Maximum != "":
		return name + ", " + s.Minimum.String() + " to " + s.Maximum.String()
	case s.Minimum != "":
		return name + ", at least " + s.Minimum.String()
	case s.Maximum != "":
		return name + ", at most " + s.Maximum.String()
	}
	return name
}

func defaultOf(s *schema.Schema) string {
	var text string
	if json.Unmarshal(s.Default, &text) != nil {
		text = string(s.Default)
	}
	return cmp.Or(s.DefaultText, text)
}
