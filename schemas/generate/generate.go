// Package generate writes the JSON Schema of a kind of configuration, for editors and for `trellis explain`.
//
// It takes the structure from the Go type, the defaults from running the defaulter, the descriptions from the fields'
// comments, and the rest from these struct tags:
//
//	enum:"json,text"        the allowed values
//	minimum:"0" maximum:"9" the range that works
//	mistakenAs:"strategy"   a key that people write instead
//	since:"1.103"           the first release with the field, if that is later than its parent's
//	until:"1.142"           the last release that reads it
//	fieldsSince:"1.52"      since for all the fields of a shared type, which cannot say it themselves
//
// In a comment, a paragraph that starts with "Pitfall:" is a pitfall, and one that starts with "Default:" describes
// a default that depends on other fields.
package generate

import (
	"encoding/json"
	"reflect"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/defaulting/registry"
)

// Options add what a Go type does not say at run time. With the zero value, only Kubernetes' fields are described.
type Options struct {
	// Comment returns that of a field, or of the type itself if the name is empty. Package comments reads them from
	// the source.
	Comment func(typ reflect.Type, field string) (string, error)
	// Fields replaces the comments and tags that it has, by names such as "ResourceQuota.Spec".
	Fields map[string]Field
	// Origin is said to be the first release of a field that names none, such as "1.0".
	Origin string
}

// Schema returns the schema of the configuration's type, as indented JSON of draft 7.
func Schema(config component.Configuration, options Options) ([]byte, error) {
	kinds, err := registry.New(config)
	if err != nil {
		return nil, err
	}
	typ, kind := reflect.TypeOf(config).Elem(), kinds.Kinds()[0].Describe()
	g := generator{Options: options, kind: kind, entered: map[reflect.Type]bool{}}
	root := g.forStruct(typ, 0)
	root.Dialect = "http://json-schema.org/draft-07/schema#"
	root.Title = kind.Kind
	root.Type = []string{"object"}
	root.TypeName = ""
	root.Description, _ = describe(typ.Name(), g.comment(typ, ""))
	for key, value := range map[string]string{"apiVersion": kind.GroupVersion().String(), "kind": kind.Kind} {
		root.Properties[key] = &schema{Type: orNull("string"), Enum: []any{value}, Undocumented: true}
	}
	if g.err != nil {
		return nil, g.err
	}
	if err := (prober{kinds, kind.Product}).addDefaults(root, nil); err != nil {
		return nil, err
	}
	text, err := json.MarshalIndent(root, "", "  ")
	return append(text, '\n'), err
}

// schema is the part of JSON Schema that is generated.
type schema struct {
	Dialect     string          `json:"$schema,omitempty"`
	Title       string          `json:"title,omitempty"`
	Description string          `json:"description,omitempty"`
	Type        []string        `json:"type,omitempty"`
	Default     json.RawMessage `json:"default,omitempty"`
	Enum        []any           `json:"enum,omitempty"`
	Format      string          `json:"format,omitempty"`
	Minimum     json.Number     `json:"minimum,omitempty"`
	Maximum     json.Number     `json:"maximum,omitempty"`
	MinLength   int             `json:"minLength,omitempty"`
	Pattern     string          `json:"pattern,omitempty"`
	// Editors show these two.
	PatternMessage string `json:"patternErrorMessage,omitempty"`
	Removal        string `json:"deprecationMessage,omitempty"`

	TypeName    string `json:"x-type,omitempty"`
	Since       string `json:"x-since,omitempty"`
	DefaultText string `json:"x-default,omitempty"`
	MistakenAs  string `json:"x-mistaken-as,omitempty"`

	Items *schema `json:"items,omitempty"`
	// AdditionalProperties is false, or the schema of a map's values.
	AdditionalProperties any                `json:"additionalProperties,omitempty"`
	Properties           map[string]*schema `json:"properties,omitempty"`

	// Undocumented marks a field of Kubernetes that nobody has described.
	Undocumented bool `json:"x-undocumented,omitempty"`

	since int
}
