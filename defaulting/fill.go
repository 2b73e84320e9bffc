package defaulting

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
)

// filler stores parsed JSON in a Go value as Kubernetes' decoder does. That decoder stops at the first unreadable
// value, and does not say where a bad duration or quantity is; this one goes on, and names every path.
type filler struct {
	removed []component.RemovedField
	errs    field.ErrorList
}

// fill says whether the value could be stored. If not, the target stays as it was.
func (f *filler) fill(target reflect.Value, value any, path *field.Path) bool {
	if target.Kind() == reflect.Pointer && value != nil {
		pointer := reflect.New(target.Type().Elem())
		stored := f.fill(pointer.Elem(), value, path)
		if stored {
			target.Set(pointer)
		}
		return stored
	}
	_, decodesItself := target.Addr().Interface().(json.Unmarshaler)
	object, isObject := value.(map[string]any)
	list, isList := value.([]any)
	switch {
	case isObject && target.Kind() == reflect.Struct && !decodesItself:
		f.fillStruct(target, object, path)
	case isObject && target.Kind() == reflect.Map:
		f.fillMap(target, object, path)
	case isList && target.Kind() == reflect.Slice:
		target.Set(reflect.MakeSlice(target.Type(), len(list), len(list)))
		for i, item := range list {
			f.fill(target.Index(i), item, path.Index(i))
		}
	default:
		text, err := json.Marshal(value)
		if err != nil || isUnwieldyQuantity(target.Type(), text) || json.Unmarshal(text, target.Addr().Interface()) != nil {
			f.errs = append(f.errs, field.TypeInvalid(path, field.OmitValueType{}, "must be "+expectation(target.Type())))
			return false
		}
	}
	return true
}

func (f *filler) fillStruct(target reflect.Value, object map[string]any, path *field.Path) {
	members := map[string]reflect.Value{}
	collectMembers(target, members)
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if member, found := members[key]; found {
			f.fill(member, object[key], path.Child(key))
		} else {
			f.errs = append(f.errs, f.unknown(path.Child(key), key, members))
		}
	}
}

func (f *filler) fillMap(target reflect.Value, object map[string]any, path *field.Path) {
	target.Set(reflect.MakeMap(target.Type()))
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if entry := reflect.New(target.Type().Elem()).Elem(); f.fill(entry, object[key], path.Key(key)) {
			target.SetMapIndex(reflect.ValueOf(key).Convert(target.Type().Key()), entry)
		}
	}
}

func collectMembers(target reflect.Value, members map[string]reflect.Value) {
	for member, value := range target.Fields() {
		if name := component.JSONName(member.Tag); name != "" {
			members[name] = value
		} else if member.Anonymous {
			collectMembers(value, members)
		}
	}
}

func (f *filler) unknown(path *field.Path, key string, members map[string]reflect.Value) *field.Error {
	for _, removed := range f.removed {
		if removed.Path == path.String() {
			return field.Forbidden(path, removed.Explanation())
		}
	}
	err := field.NotFound(path, field.OmitValueType{})
	err.Detail = "is an unknown field"
	for name := range members {
		if strings.EqualFold(name, key) {
			err.Detail += "; did you mean " + name + "?"
		}
	}
	return err
}

// isUnwieldyQuantity spots texts such as 1e-999999999, which the quantity parser would work on for minutes.
func isUnwieldyQuantity(target reflect.Type, text []byte) bool {
	const mostCharacters, mostExponentDigits = 1000, 3
	if target != reflect.TypeFor[resource.Quantity]() {
		return false
	}
	_, exponent, _ := strings.Cut(strings.ToLower(string(text)), "e")
	return len(text) > mostCharacters || len(strings.Trim(exponent, `+- "`)) > mostExponentDigits
}

func expectation(target reflect.Type) string {
	switch target {
	case reflect.TypeFor[metav1.Duration]():
		return "a duration such as 30s or 1h30m, of at most 292 years"
	case reflect.TypeFor[resource.Quantity]():
		return "a quantity such as 100, 500m or 2Gi"
	case reflect.TypeFor[metav1.Time]():
		return "a time such as 2026-01-31T12:00:00Z"
	}
	switch target.Kind() {
	case reflect.Struct, reflect.Map:
		return "a mapping"
	case reflect.Slice:
		return "a list"
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	default:
		return "a number that fits the type " + target.Kind().String()
	}
}
