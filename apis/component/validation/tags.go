package validation

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
)

// checkTags enforces enum, minimum and maximum on a value, or on each value of a list or map. The error is for a tag
// that does not fit its field.
func checkTags(r *component.Report, path *field.Path, tag reflect.StructTag, value reflect.Value) (err error) {
	choices := tag.Get("enum")
	if choices+tag.Get("minimum")+tag.Get("maximum") == "" {
		return nil
	}
	switch value = reflect.Indirect(value); value.Kind() {
	case reflect.Invalid:
	case reflect.Slice, reflect.Array:
		for i := range value.Len() {
			err = cmp.Or(err, checkTags(r, path.Index(i), tag, value.Index(i)))
		}
	case reflect.Map:
		for _, key := range component.SortedKeys(value) {
			err = cmp.Or(err, checkTags(r, path.Key(fmt.Sprint(key)), tag, value.MapIndex(key)))
		}
	default:
		// An empty string is a field that is left out.
		if text := textOf(value); choices != "" && text != "" {
			OneOf(r, path, text, strings.Split(choices, ",")...)
		}
		err = errors.Join(checkBound(r, path, value, tag.Get("minimum"), -1),
			checkBound(r, path, value, tag.Get("maximum"), 1))
	}
	return err
}

// textOf spells a string or a whole number as a file does, whatever its String method makes of it.
func textOf(value reflect.Value) string {
	switch {
	case value.Kind() == reflect.String:
		return value.String()
	case value.CanInt():
		return fmt.Sprint(value.Int())
	}
	return fmt.Sprint(value)
}

// checkBound refuses a value that lies on the given side of the bound: -1 for below, and 1 for above.
func checkBound(r *component.Report, path *field.Path, value reflect.Value, bound string, side int) error {
	if bound == "" {
		return nil
	}
	order, err := compare(value, bound)
	switch {
	case err != nil:
		return fmt.Errorf("the bound %q does not fit %s: %w", bound, path, err)
	case order == side && side < 0:
		r.Refuse(path, value.Interface(), "must be at least %s", bound)
	case order == side:
		r.Refuse(path, value.Interface(), "must be at most %s", bound)
	}
	return nil
}

func compare(value reflect.Value, bound string) (int, error) {
	switch typed := value.Interface().(type) {
	case metav1.Duration:
		return compare(reflect.ValueOf(typed.Duration), bound)
	case time.Duration:
		limit, err := time.ParseDuration(bound)
		return cmp.Compare(typed, limit), err
	case resource.Quantity:
		limit, err := resource.ParseQuantity(bound)
		return typed.Cmp(limit), err
	}
	number, isNumber := new(big.Rat).SetString(textOf(value))
	limit, isLimit := new(big.Rat).SetString(bound)
	if !isNumber || !isLimit || value.Kind() == reflect.String {
		return 0, errors.New("both must be numbers, durations or quantities")
	}
	return number.Cmp(limit), nil
}
