// Package schema validates a tree against one of trellis's own JSON Schemas. No message holds a value of the tree.
//
// The package walks the tree and the schema together, which gives each finding its place, and has the jsonschema
// library judge each value on the way. Only the parts of a schema that a tree reaches are compiled. There is no
// $ref, so nothing is ever loaded.
package schema

import (
	"bytes"
	"encoding/json"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/expect"
)

// Schema is the part of JSON Schema that trellis's own schemas use.
// It is safe for concurrent use as long as it is not changed.
type Schema struct {
	Dialect     string          `json:"$schema,omitempty"`
	Title       string          `json:"title,omitempty"`
	Description string          `json:"description,omitempty"`
	Type        Types           `json:"type,omitempty"`
	Default     json.RawMessage `json:"default,omitempty"`
	Enum        []any           `json:"enum,omitempty"`
	Format      string          `json:"format,omitempty"`

	Minimum json.Number `json:"minimum,omitempty"`
	Maximum json.Number `json:"maximum,omitempty"`

	MinLength *int   `json:"minLength,omitempty"`
	Pattern   string `json:"pattern,omitempty"`
	// PatternMessage says what Pattern stands for, and starts with "must be". Editors show it too.
	PatternMessage string `json:"patternErrorMessage,omitempty"`

	// Removal says that the newest release no longer reads the field.
	Removal string `json:"deprecationMessage,omitempty"`

	// TypeName is what the manual calls the type, where that is not the JSON type.
	TypeName string `json:"x-type,omitempty"`
	// Undocumented marks a field of another project that the reference leaves out.
	Undocumented bool `json:"x-undocumented,omitempty"`
	// Since is the first release that has the field.
	Since string `json:"x-since,omitempty"`
	// DefaultText describes a default that depends on other fields or on the release.
	DefaultText string `json:"x-default,omitempty"`
	// MistakenAs is a key that people write for this field, however unlike its name.
	MistakenAs string `json:"x-mistaken-as,omitempty"`

	Items    *Schema `json:"items,omitempty"`
	MinItems *int    `json:"minItems,omitempty"`

	Required             []string           `json:"required,omitempty"`
	AdditionalProperties *Additional        `json:"additionalProperties,omitempty"`
	Properties           map[string]*Schema `json:"properties,omitempty"`

	once       sync.Once
	compiled   *jsonschema.Schema
	compileErr error

	sortOnce sync.Once
	// sortedNames are the keys of Properties.
	sortedNames []string
}

// Parse reads a JSON Schema. A keyword that [Schema] lacks is an error, since it would not be enforced.
func Parse(data []byte) (*Schema, error) {
	var schema Schema
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&schema); err != nil {
		return nil, err
	}
	return &schema, nil
}

// Validate returns every breach of the schema, in the order of the tree.
func (s *Schema) Validate(root *tree.Node) []finding.Finding {
	var w walker
	w.visit(root, s)
	return w.findings
}

func (s *Schema) types() expect.Types {
	return expect.Types(s.Type)
}

// Types lists JSON types. In JSON, a single one needs no list.
type Types []string

// UnmarshalJSON reads a name or a list of names.
func (t *Types) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*t = Types{""}
		return json.Unmarshal(data, &(*t)[0])
	}
	return json.Unmarshal(data, (*[]string)(t))
}

// Additional says which keys a map may have besides its properties.
type Additional struct {
	Allowed bool
	// Schema, if set, is that of their values.
	Schema *Schema
}

// UnmarshalJSON reads a boolean or a schema.
func (a *Additional) UnmarshalJSON(data []byte) (err error) {
	if data[0] != '{' {
		return json.Unmarshal(data, &a.Allowed)
	}
	a.Allowed = true
	a.Schema, err = Parse(data)
	return err
}

// MarshalJSON writes a boolean or a schema.
func (a *Additional) MarshalJSON() ([]byte, error) {
	if a.Schema != nil {
		return json.Marshal(a.Schema)
	}
	return json.Marshal(a.Allowed)
}
