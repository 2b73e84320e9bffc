package schema

import (
	"encoding/json"
	"strconv"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// format checks that a value fits the Go type that will hold it.
type format string

// Validate implements [jsonschema.ExtSchema].
func (f format) Validate(ctx jsonschema.ValidationContext, value any) error {
	text, isText := value.(string)
	number, isNumber := value.(json.Number)
	var err error
	switch {
	case f == "date-time" && isText:
		_, err = time.Parse(time.RFC3339, text)
	case f == "int32" && isNumber:
		_, err = strconv.ParseInt(number.String(), 10, 32)
	case f == "int64" && isNumber:
		_, err = number.Int64()
	}
	if err != nil {
		return ctx.Error("format", "wrong format")
	}
	return nil
}
