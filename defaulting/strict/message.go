package strict

import (
	"reflect"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/defaulting/suggest"

	"github.com/trellis/trellis/apis/component"
)

func unknownField(path *field.Path, key string, holder reflect.Type) *field.Error {
	err := field.NotFound(path, field.OmitValueType{})
	err.Detail = "is an unknown field"
	var names []string
	meant := ""
	for name, member := range fieldsOf(holder) {
		if member.Tag.Get("mistakenAs") == key && key != "" {
			meant = max(meant, name)
		}
		if name != key {
			names = append(names, name)
		}
	}
	if meant == "" {
		meant, _ = suggest.Closest(key, names)
	}
	if meant != "" {
		err.Detail += "; did you mean " + meant + "?"
	}
	return err
}

func unreadable(path *field.Path, detail string) *field.Error {
	return field.TypeInvalid(path, field.OmitValueType{}, detail)
}

func mustBe(path *field.Path, expected string) *field.Error {
	return unreadable(path, "must be "+expected)
}

func refusedField(path *field.Path, value any, member reflect.StructField) *field.Error {
	typ := pointee(member.Type)
	options := strings.Split(member.Tag.Get("json"), ",")[1:]
	switch {
	case slices.Contains(options, "string") && !hasEntries(typ) && !hasItems(typ):
		return mustBe(path, "a string that holds "+expectation(typ))
	case try(value, member.Type) == accepted:
		return unreadable(path, "cannot be set, because it is behind an embedded pointer to an unexported type")
	default:
		return mustBe(path, expectation(typ))
	}
}

func expectation(typ reflect.Type) string {
	if isQuantity(typ) {
		return "a quantity such as 100, 500m or 2Gi"
	}
	switch typ {
	case reflect.TypeFor[metav1.Duration](), reflect.TypeFor[component.DurationOrNumber]():
		return "a duration such as 30s or 1h30m, of at most 292 years"
	case reflect.TypeFor[metav1.Time](), reflect.TypeFor[time.Time]():
		return "a time such as 2026-01-31T12:00:00Z"
	case reflect.TypeFor[intstr.IntOrString]():
		return "an integer or a string"
	case reflect.TypeFor[[]byte]():
		return "padded base64 text"
	}
	switch zero := reflect.Zero(typ); {
	case hasEntries(typ):
		return "a mapping"
	case hasItems(typ):
		return "a list"
	case decodesItself(typ):
	case typ.Kind() == reflect.String:
		return "a string"
	case typ.Kind() == reflect.Bool:
		return "true or false"
	case zero.CanInt() || zero.CanUint() || zero.CanFloat():
		return "a number that fits the type " + typ.Kind().String()
	}
	return "a value that the type " + typ.String() + " accepts"
}
