package strict

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
)

// IsHugeQuantity reports whether a text has over 1,000 characters, or an exponent beyond ±999. Ask before
// [resource.ParseQuantity], which works for minutes on a text such as 1e-999999999.
func IsHugeQuantity(text string) bool {
	const (
		mostCharacters  = 1000
		largestExponent = 999
	)
	if len(text) > mostCharacters {
		return true
	}
	mark := strings.LastIndexAny(text, "eE")
	if mark < 0 {
		return false
	}
	// Atoi returns 0 for a suffix such as Ei, and the nearest int for an exponent that overflows.
	exponent, _ := strconv.Atoi(strings.TrimSpace(text[mark+1:]))
	return exponent > largestExponent || exponent < -largestExponent
}

func isHugeQuantityValue(value any, typ reflect.Type) bool {
	switch text := value.(type) {
	case string:
		return IsHugeQuantity(text) && isQuantity(typ)
	case json.Number:
		return IsHugeQuantity(text.String()) && isQuantity(typ)
	default:
		return false
	}
}

// isQuantity also holds for a type that embeds a quantity, and so has its parser.
func isQuantity(typ reflect.Type) bool {
	return reflect.PointerTo(typ).Implements(reflect.TypeFor[interface{ ScaledValue(resource.Scale) int64 }]())
}

func mayHoldHugeQuantity(value any) bool {
	switch value := value.(type) {
	case map[string]any:
		for _, entry := range value {
			if mayHoldHugeQuantity(entry) {
				return true
			}
		}
	case []any:
		return slices.ContainsFunc(value, mayHoldHugeQuantity)
	}
	return isHugeQuantityValue(value, reflect.TypeFor[resource.Quantity]())
}
