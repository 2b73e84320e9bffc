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
		s.compiled, s.compileErr = s.compile()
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

// compile fills in the library's schema with the keywords that judge a value as a whole. The library's own compiler
// first validates the whole document against the meta-schema, which takes far longer than validating a file.
func (s *Schema) compile() (compiled *jsonschema.Schema, err error) {
	compiled = unconstrained()
	compiled.Types = s.Type
	compiled.Minimum = rational(s.Minimum)
	compiled.Maximum = rational(s.Maximum)
	compiled.MinLength = limit(s.MinLength)
	compiled.MinItems = limit(s.MinItems)
	if s.Format != "" {
		compiled.Extensions["format"] = format(s.Format)
	}
	if len(s.Enum) > 0 {
		choices := unconstrained()
		choices.Enum = s.Enum
		compiled.Extensions["enum"] = enum{choices}
	}
	if s.Pattern != "" {
		compiled.Pattern, err = regexp.Compile(s.Pattern)
	}
	return compiled, err
}

func unconstrained() *jsonschema.Schema {
	return &jsonschema.Schema{
		Extensions: map[string]jsonschema.ExtSchema{},
		MinLength:  noLimit, MaxLength: noLimit,
		MinItems: noLimit, MaxItems: noLimit,
		MinProperties: noLimit, MaxProperties: noLimit,
	}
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

// noLimit is how the library spells it.
const noLimit = -1

func limit(count *int) int {
	if count == nil {
		return noLimit
	}
	return *count
}
