package schema

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/validate/expect"
)

// demand says what a keyword asks of a value. The library's own messages would quote the value.
func (s *Schema) demand(keyword string) string {
	var argument string
	switch keyword {
	case "pattern":
		return cmp.Or(s.PatternMessage, expect.Demand(keyword, s.Pattern))
	case "enum":
		argument = strings.Join(s.Choices(), ", ")
	case "format":
		argument = s.Format
	case "minimum":
		argument = s.Minimum.String()
	case "maximum":
		argument = s.Maximum.String()
	case "minLength":
		argument = strconv.Itoa(*s.MinLength)
	case "minItems":
		argument = strconv.Itoa(*s.MinItems)
	}
	return expect.Demand(keyword, argument)
}

// Choices returns the values of the enum that do not stand for "unset".
func (s *Schema) Choices() []string {
	return expect.Choices(s.Enum)
}
