package schema

import (
	"encoding/json"
	"errors"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// breaches returns the keywords of s that the value breaks, leaving its properties and items to the walk.
func (s *Schema) breaches(value any) ([]string, error) {
	s.once.Do(func() {
		var c compiler
		s.compiled = c.ownKeywords(s)
		s.compileErr = c.err
	})
	if s.compileErr != nil {
		return nil, s.compileErr
	}
	err := s.compiled.Validate(value)
	if failure, failed := errors.AsType[*jsonschema.ValidationError](err); failed {
		// Sorted, because the library runs extensions in any order.
		return slices.Sorted(slices.Values(keywordsOf(failure))), nil
	}
	return nil, err
}

func keywordsOf(failure *jsonschema.ValidationError) (keywords []string) {
	if keyword, _, _ := strings.Cut(strings.TrimPrefix(failure.KeywordLocation, "/"), "/"); keyword != "" {
		return []string{keyword}
	}
	for _, cause := range failure.Causes {
		keywords = append(keywords, keywordsOf(cause)...)
	}
	return keywords
}

// compiler fills in the library's schemas directly. The library's own compiler first validates the whole document
// against the meta-schema, which takes far longer than validating a resource.
type compiler struct {
	err error
}

// ownKeywords compiles the keywords that judge a value as a whole.
func (c *compiler) ownKeywords(s *Schema) *jsonschema.Schema {
	compiled := &jsonschema.Schema{
		Types: s.types(), Extensions: map[string]jsonschema.ExtSchema{},
		Minimum: rational(s.Minimum), Maximum: rational(s.Maximum),
		MinLength: limit(s.MinLength), MaxLength: limit(s.MaxLength),
		MinItems: limit(s.MinItems), MaxItems: limit(s.MaxItems),
		MinProperties: limit(s.MinProperties), MaxProperties: limit(s.MaxProperties),
		AllOf: c.each(s.AllOf), AnyOf: c.each(s.AnyOf), OneOf: c.each(s.OneOf),
	}
	if s.ExclusiveMinimum {
		compiled.ExclusiveMinimum = compiled.Minimum
		compiled.Minimum = nil
	}
	if s.ExclusiveMaximum {
		compiled.ExclusiveMaximum = compiled.Maximum
		compiled.Maximum = nil
	}
	if factor := rational(s.MultipleOf); factor != nil && factor.Sign() != 0 {
		compiled.MultipleOf = factor
	}
	if s.Pattern != "" {
		pattern, err := regexp.Compile(s.Pattern)
		compiled.Pattern = pattern
		c.err = errors.Join(c.err, err)
	}
	if s.Format != "" {
		compiled.Extensions["format"] = formatOf(s)
	}
	if len(s.Enum) > 0 {
		choices := c.ownKeywords(&Schema{})
		choices.Enum = s.Enum
		compiled.Extensions["enum"] = enum{choices}
	}
	if s.Not != nil {
		compiled.Not = c.branch(s.Not)
	}
	return compiled
}

// branch compiles a branch of allOf, anyOf, oneOf or not, which the walk does not enter.
func (c *compiler) branch(s *Schema) *jsonschema.Schema {
	s = orAny(s)
	compiled := c.ownKeywords(s)
	compiled.Required = s.Required
	compiled.UniqueItems = s.UniqueItems
	compiled.Properties = make(map[string]*jsonschema.Schema, len(s.Properties))
	for name, property := range s.Properties {
		compiled.Properties[name] = c.branch(property)
	}
	if s.Items != nil {
		compiled.Items = c.branch(s.Items)
	}
	if additional := s.AdditionalProperties; additional != nil {
		compiled.AdditionalProperties = additional.Allowed
		if additional.Schema != nil {
			compiled.AdditionalProperties = c.branch(additional.Schema)
		}
	}
	return compiled
}

func (c *compiler) each(branches []*Schema) (compiled []*jsonschema.Schema) {
	for _, branch := range branches {
		compiled = append(compiled, c.branch(branch))
	}
	return compiled
}

// enum gives the library's enum check a message. Only the library's compiler can set one, and the library takes an
// error without a message for a group of errors, and loses it.
type enum struct {
	choices *jsonschema.Schema
}

// Validate implements [jsonschema.ExtSchema].
func (e enum) Validate(ctx jsonschema.ValidationContext, value any) error {
	if e.choices.Validate(value) != nil {
		return ctx.Error("enum", "not a choice")
	}
	return nil
}

// orAny stands in for a schema that was left out or written as null.
func orAny(s *Schema) *Schema {
	if s == nil {
		return &Schema{}
	}
	return s
}

func rational(number json.Number) *big.Rat {
	value, _ := new(big.Rat).SetString(number.String())
	return value
}

// limit spells "no limit" as the library does.
func limit(count *int) int {
	if count == nil {
		return -1
	}
	return *count
}
