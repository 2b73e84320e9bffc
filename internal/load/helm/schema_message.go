package helm

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/trellis/trellis/defaulting/suggest"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

func unknownField(parent tree.Path, name string, schema map[string]any) breach {
	b := breach{rule: finding.UnknownField, path: parent.Child(name), message: fmt.Sprintf("unknown field %q", name)}
	properties, _ := schema["properties"].(map[string]any)
	if meant, _ := suggest.Closest(name, slices.Collect(maps.Keys(properties))); meant != "" && meant != name {
		b.message += fmt.Sprintf("; did you mean %q?", meant)
		b.meant = parent.Child(meant)
	}
	return b
}

func wrongType(node *tree.Node, at tree.Path, types []string) breach {
	kindOf := map[string]tree.Kind{
		"null": tree.Null, "boolean": tree.Bool, "integer": tree.Int, "number": tree.Float, "string": tree.String,
		"array": tree.List, "object": tree.Map,
	}
	var names []string
	for _, name := range types {
		if spelt := kindOf[name].String(); !slices.Contains(names, spelt) {
			names = append(names, spelt)
		}
	}
	actual := tree.Null
	if node != nil {
		actual = node.Kind
	}
	b := invalid(at, "must be "+strings.Join(names, " or ")+", not "+actual.String())
	b.rule = finding.WrongType
	return b
}

func invalid(at tree.Path, demand string) breach {
	return breach{rule: finding.SchemaInvalid, path: at, message: cmp.Or(at.String(), "the values") + " " + demand}
}

// demandOf words what a keyword asks for, from the schema alone.
func demandOf(keyword string, argument any) string {
	lead, isKnown := map[string]string{
		"enum":             "must be one of %s",
		"const":            "must be %s",
		"pattern":          "must match %s",
		"format":           "must have the format %s",
		"minimum":          "must be at least %s",
		"maximum":          "must be at most %s",
		"exclusiveMinimum": "must be more than %s",
		"exclusiveMaximum": "must be less than %s",
		"multipleOf":       "must be a multiple of %s",
		"minLength":        "must have a length of at least %s",
		"maxLength":        "must have a length of at most %s",
		"minItems":         "must have a length of at least %s",
		"maxItems":         "must have a length of at most %s",
	}[keyword]
	switch {
	case isKnown && argument != nil:
		return fmt.Sprintf(lead, strings.Join(textsIn(argument), ", "))
	case keyword == "uniqueItems":
		return "must not repeat an item"
	case keyword == "oneOf":
		return "must have only one of the forms that the schema allows"
	case keyword == "not":
		return "has a form that the schema forbids"
	case argument != nil:
		return "breaks the schema's " + keyword
	default:
		return "does not fit the schema"
	}
}

// textsIn spells a keyword's argument, or each item of it.
func textsIn(argument any) []string {
	items, isList := argument.([]any)
	if !isList {
		items = []any{argument}
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i], _ = item.(string)
		if texts[i] == "" {
			written, _ := json.Marshal(item) // It was read from JSON.
			texts[i] = string(written)
		}
	}
	return texts
}
