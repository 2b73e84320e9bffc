package expect

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// Types lists the JSON types that a value may have. With none, it may have any.
type Types []string

// Allow reports whether a value may have the JSON type.
func (t Types) Allow(jsonType string) bool {
	return len(t) == 0 || slices.Contains(t, jsonType)
}

// Resembles reports whether the value is a map, a list or a scalar, as one of the types is. Null resembles all.
func (t Types) Resembles(value *tree.Node) bool {
	switch value.Kind {
	case tree.Null:
		return true
	case tree.Map:
		return t.Allow("object")
	case tree.List:
		return t.Allow("array")
	default:
		return t.Allow("string") || t.Allow("boolean") || t.Allow("integer") || t.Allow("number")
	}
}

// String names the types for a message, with their articles.
func (t Types) String() string {
	var names []string
	for _, name := range t {
		switch name {
		case "null":
		case "object":
			names = append(names, tree.Map.String())
		case "array":
			names = append(names, tree.List.String())
		case "integer":
			names = append(names, "an integer")
		default:
			names = append(names, "a "+name)
		}
	}
	return strings.Join(names, " or ")
}

// Mismatch returns the finding about a value of another type. A demand, if given, says more than the types do.
func (t Types) Mismatch(path tree.Path, node *tree.Node, demand string) finding.Finding {
	kind := tree.Null
	if node != nil {
		kind = node.Kind
	}
	found := Breach(path, cmp.Or(demand, "must be "+t.String())+", not "+kind.String())
	found.Rule = finding.WrongType
	switch kind {
	case tree.Bool, tree.Int, tree.Float:
		if t.Allow("string") && demand == "" {
			found.Help = "put it in quotes"
			found.Fix = finding.Safe
			found.Edits = []finding.Edit{{Op: finding.Quote, Path: found.Path}}
		}
	case tree.String:
		if t.allowUnquoted(node.Text) {
			found.Help = "remove the quotes"
		}
	case tree.Map:
		if t.Allow("array") {
			found.Help = "start each item with a dash"
		}
	}
	if found.Help != "" {
		found.Message += "; " + found.Help
	}
	return found
}

func (t Types) allowUnquoted(text string) bool {
	_, notInteger := strconv.Atoi(text)
	_, notNumber := strconv.ParseFloat(text, 64)
	isBoolean := strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
	return isBoolean && t.Allow("boolean") || notInteger == nil && t.Allow("integer") ||
		notNumber == nil && t.Allow("number")
}
