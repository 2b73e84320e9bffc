// Package expect says what a schema asks of a value, in the same words for trellis's own schemas and for CRDs.
// Nothing here quotes the value.
package expect

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/decode"
)

// Breach returns the finding that the field at the path does not do as a schema demands.
func Breach(path tree.Path, demand string) finding.Finding {
	return finding.Finding{
		Rule: finding.SchemaInvalid, Path: slices.Clone(path), Message: decode.Subject(path) + " " + demand,
	}
}

// Required returns the finding about a field that is not there.
func Required(path tree.Path) finding.Finding {
	found := Breach(path, "is required")
	found.Missing = true
	return found
}

var demands = map[string]string{
	"enum":             "must be one of %s",
	"format":           "must have the format %s",
	"pattern":          "must match the pattern %s",
	"minimum":          "must be at least %s",
	"maximum":          "must be at most %s",
	"exclusiveMinimum": "must be above %s",
	"exclusiveMaximum": "must be below %s",
	"multipleOf":       "must be a multiple of %s",
	"minLength":        "must have at least %s characters",
	"maxLength":        "must have at most %s characters",
	"minItems":         "must have at least %s items",
	"maxItems":         "must have at most %s items",
	"minProperties":    "must have at least %s keys",
	"maxProperties":    "must have at most %s keys",
}

// Knows reports whether [Demand] has words for the keyword.
func Knows(keyword string) bool {
	return demands[keyword] != ""
}

// Demand says what a keyword with this argument asks of a value.
func Demand(keyword, argument string) string {
	demand := demands[keyword]
	if argument == "1" && !strings.HasSuffix(demand, "%s") {
		demand = strings.TrimSuffix(demand, "s")
	}
	return fmt.Sprintf(demand, argument)
}

// Choices spells the values of an enum, without null and the empty string, which only stand for "unset".
func Choices[Value any](enum []Value) []string {
	var choices []string
	for _, choice := range enum {
		text, isText := any(choice).(string)
		if !isText {
			written, _ := json.Marshal(choice) // It was read from JSON.
			text = string(written)
		}
		if any(choice) != nil && text != "" {
			choices = append(choices, text)
		}
	}
	return choices
}
