package custom

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	utilversion "k8s.io/apimachinery/pkg/util/version"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/trellis/trellis/internal/validate/expect"
)

// rangesSince is the first release that holds numbers to their format, such as int32.
const rangesSince = 36

type props = apiextensions.JSONSchemaProps

// keywords are those of a schema that judge a value as a whole.
type keywords struct {
	// typed and formatted judge the type. The server asks the second, which has the format too and is more lenient.
	typed, formatted keyword
	others           []keyword
}

// keyword is the server's validator for a schema that has only one. Its errors quote values and give no exact place,
// so all that is asked of it is whether a value passes.
type keyword struct {
	name, demand string
	schema       *spec.Schema
	validator    *validate.SchemaValidator
	// pattern is set for that keyword.
	pattern *regexp.Regexp
}

func (k keyword) accepts(value any) bool {
	return k.validator != nil && (k.plainlyAccepts(value) || k.validator.Validate(value).IsValid())
}

// plainlyAccepts spares the validator most of its calls, each of which costs as much as parsing the value did.
func (k keyword) plainlyAccepts(value any) bool {
	switch value := value.(type) {
	case string:
		isListed := func(choice any) bool { return choice == any(value) }
		return k.name == "enum" && slices.ContainsFunc(k.schema.Enum, isListed) ||
			k.name == "maxLength" && int64(len(value)) <= *k.schema.MaxLength ||
			k.name == "minLength" && int64(utf8.RuneCountInString(value)) >= *k.schema.MinLength ||
			k.name == "pattern" && k.pattern.MatchString(value)
	case []any:
		return k.name == "maxItems" && int64(len(value)) <= *k.schema.MaxItems ||
			k.name == "minItems" && int64(len(value)) >= *k.schema.MinItems
	}
	return false
}

// blocksRules reports whether a breach keeps the server from evaluating CEL, or may do so.
func (k keyword) blocksRules() bool {
	return slices.Contains(
		[]string{"enum", "format", "maxLength", "maxItems", "maxProperties", "allOf", "anyOf", "oneOf"}, k.name)
}

// onlyCounts reports whether a breach cannot follow from a flaw inside the value.
func (k keyword) onlyCounts() bool {
	return k.name == "minItems" || k.name == "maxItems" || k.name == "maxProperties"
}

// enforcedFormat returns the format of a schema if Kubernetes 1.minor checks it.
func enforcedFormat(jsonType, format string, minor int) string {
	if format == "" || minor < rangesSince && (jsonType == "integer" || jsonType == "number") {
		return ""
	}
	probe := spec.Schema{SchemaProps: spec.SchemaProps{Format: format, Type: []string{jsonType}}}
	// A server stays compatible with the release before it, so a new format counts one release later.
	strip := validation.StripUnsupportedFormatsPostProcessorForVersion(utilversion.MajorMinor(1, uint(minor-1)))
	_ = strip(&probe) // It never fails.
	return probe.Format
}

func newKeyword(name, demand string, only props, minor int) keyword {
	var converted spec.Schema
	err := validation.ConvertJSONSchemaPropsWithPostProcess(&only, &converted, func(s *spec.Schema) error {
		jsonType := ""
		if len(s.Type) == 1 {
			jsonType = s.Type[0]
		}
		s.Format = enforcedFormat(jsonType, s.Format, minor)
		return nil
	})
	var pattern *regexp.Regexp
	if err == nil && only.Pattern != "" {
		pattern, err = regexp.Compile(only.Pattern)
	}
	if err != nil {
		return keyword{name: name, demand: fmt.Sprintf("cannot be checked, because its schema is broken: %v", err)}
	}
	return keyword{name, demand, &converted, validate.NewSchemaValidator(&converted, nil, "", strfmt.Default), pattern}
}

func compileKeywords(p *props, minor int) keywords {
	var others []keyword
	add := func(name, argument string, only props) {
		others = append(others, newKeyword(name, expect.Demand(name, argument), only, minor))
	}
	count := func(name string, limit *int64, only props) {
		if limit != nil {
			add(name, strconv.FormatInt(*limit, 10), only)
		}
	}
	bound := func(name string, limit *float64, only props) {
		if limit != nil {
			add(name, strconv.FormatFloat(*limit, 'f', -1, 64), only)
		}
	}
	typed := props{Type: p.Type, XIntOrString: p.XIntOrString, Nullable: p.Nullable}
	compiled := keywords{typed: newKeyword("type", "", typed, minor)}
	compiled.formatted = compiled.typed
	if len(p.Enum) > 0 {
		add("enum", strings.Join(expect.Choices(p.Enum), ", "), props{Enum: p.Enum})
	}
	if typed.Format = enforcedFormat(p.Type, p.Format, minor); typed.Format != "" {
		add("format", p.Format, typed)
		compiled.formatted = others[len(others)-1]
	}
	count("maxItems", p.MaxItems, props{MaxItems: p.MaxItems})
	count("maxLength", p.MaxLength, props{MaxLength: p.MaxLength})
	count("maxProperties", p.MaxProperties, props{MaxProperties: p.MaxProperties})
	count("minItems", p.MinItems, props{MinItems: p.MinItems})
	count("minLength", p.MinLength, props{MinLength: p.MinLength})
	count("minProperties", p.MinProperties, props{MinProperties: p.MinProperties})
	if p.ExclusiveMaximum {
		bound("exclusiveMaximum", p.Maximum, props{Maximum: p.Maximum, ExclusiveMaximum: true})
	} else {
		bound("maximum", p.Maximum, props{Maximum: p.Maximum})
	}
	if p.ExclusiveMinimum {
		bound("exclusiveMinimum", p.Minimum, props{Minimum: p.Minimum, ExclusiveMinimum: true})
	} else {
		bound("minimum", p.Minimum, props{Minimum: p.Minimum})
	}
	if p.MultipleOf != nil && *p.MultipleOf > 0 {
		bound("multipleOf", p.MultipleOf, props{MultipleOf: p.MultipleOf})
	}
	if p.Pattern != "" {
		add("pattern", p.Pattern, props{Pattern: p.Pattern})
	}
	compiled.others = slices.Concat(others, compileBranches(p, minor))
	return compiled
}

func compileBranches(p *props, minor int) (branches []keyword) {
	add := func(name, demand string, only props) {
		branches = append(branches, newKeyword(name, demand, only, minor))
	}
	if len(p.AllOf) > 0 {
		add("allOf", "must meet every condition in the schema's allOf", props{AllOf: p.AllOf})
	}
	if len(p.AnyOf) > 0 {
		add("anyOf", alternatives("at least one", p.AnyOf), props{AnyOf: p.AnyOf})
	}
	if p.Not != nil {
		add("not", "has a form that the schema forbids", props{Not: p.Not})
	}
	if len(p.OneOf) > 0 {
		add("oneOf", alternatives("exactly one", p.OneOf), props{OneOf: p.OneOf})
	}
	return branches
}

// alternatives names the branches by the fields that they require, which is how most schemas use them.
func alternatives(howMany string, branches []props) string {
	names := make([]string, len(branches))
	for i := range branches {
		names[i] = strings.Join(branches[i].Required, " with ")
		if names[i] == "" || slices.Contains(names[:i], names[i]) {
			return fmt.Sprintf("must have %s of the %d forms that the schema allows", howMany, len(branches))
		}
	}
	return fmt.Sprintf("must have %s of %s", howMany, strings.Join(names, ", "))
}
