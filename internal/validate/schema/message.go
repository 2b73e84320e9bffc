package schema

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// demand says what a keyword asks of a value. The library's own messages would quote the value.
func (s *Schema) demand(keyword string) string {
	switch keyword {
	case "enum":
		return "must be one of " + strings.Join(s.Choices(), ", ")
	case "format":
		return "must have the format " + s.Format
	case "pattern":
		return cmp.Or(s.PatternMessage, "must match the pattern "+s.Pattern)
	case "minimum":
		return "must be at least " + s.Minimum.String()
	case "maximum":
		return "must be at most " + s.Maximum.String()
	case "exclusiveMinimum":
		return "must be above " + s.Minimum.String()
	case "exclusiveMaximum":
		return "must be below " + s.Maximum.String()
	case "multipleOf":
		return "must be a multiple of " + s.MultipleOf.String()
	case "minLength":
		return "must have at least " + counted(*s.MinLength, "character")
	case "maxLength":
		return "must have at most " + counted(*s.MaxLength, "character")
	case "minItems":
		return "must have at least " + counted(*s.MinItems, "item")
	case "maxItems":
		return "must have at most " + counted(*s.MaxItems, "item")
	case "minProperties":
		return "must have at least " + counted(*s.MinProperties, "key")
	case "maxProperties":
		return "must have at most " + counted(*s.MaxProperties, "key")
	case "anyOf":
		return alternatives("at least one", s.AnyOf)
	case "oneOf":
		return alternatives("exactly one", s.OneOf)
	case "not":
		return "has a form that the schema forbids"
	default:
		return "must meet every condition in the schema's " + keyword
	}
}

// Choices returns the values of the enum, without null and the empty string, which only stand for "unset".
func (s *Schema) Choices() []string {
	var choices []string
	for _, choice := range s.Enum {
		text, isText := choice.(string)
		if !isText {
			written, _ := json.Marshal(choice) // It was read from JSON.
			text = string(written)
		}
		if choice != nil && text != "" {
			choices = append(choices, text)
		}
	}
	return choices
}

func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}

// alternatives names the branches by the fields that they require, which is how most schemas use them.
func alternatives(howMany string, branches []*Schema) string {
	names := make([]string, len(branches))
	for i, branch := range branches {
		names[i] = strings.Join(orAny(branch).Required, " with ")
		if names[i] == "" || slices.Contains(names[:i], names[i]) {
			return fmt.Sprintf("must have %s of the %d forms that the schema allows", howMany, len(branches))
		}
	}
	return fmt.Sprintf("must have %s of %s", howMany, strings.Join(names, ", "))
}

func (s *Schema) repetition(first int) string {
	if s.ListType == "map" {
		return fmt.Sprintf("has the same %s as item %d", strings.Join(s.ListMapKeys, " and "), first)
	}
	return fmt.Sprintf("repeats item %d", first)
}

func (w *walker) wrongType(node *tree.Node, s *Schema) {
	kind := tree.Null
	if node != nil {
		kind = node.Kind
	}
	complaint := cmp.Or(s.PatternMessage, "must be "+s.typeNames()) + ", not " + kind.String()
	advice := ""
	quote := false
	switch kind {
	case tree.Bool, tree.Int, tree.Float:
		quote = s.allows("string") && s.PatternMessage == ""
		if quote {
			advice = "put it in quotes"
		}
	case tree.String:
		isBoolean := strings.EqualFold(node.Text, "true") || strings.EqualFold(node.Text, "false")
		if isBoolean && s.allows("boolean") || s.allows("integer") && parses(strconv.Atoi(node.Text)) ||
			s.allows("number") && parses(strconv.ParseFloat(node.Text, 64)) {
			advice = "remove the quotes"
		}
	case tree.Map:
		if s.allows("array") {
			advice = "start each item with a dash"
		}
	}
	if advice != "" {
		complaint += "; " + advice
	}
	found := w.report(finding.WrongType, w.path, complaint)
	found.Help = advice
	if quote {
		found.Fix = finding.Safe
		found.Edits = []finding.Edit{{Op: finding.Quote, Path: found.Path}}
	}
}

func (s *Schema) typeNames() string {
	var names []string
	for _, name := range s.types() {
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
