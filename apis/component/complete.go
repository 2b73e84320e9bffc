package component

import (
	"errors"
	"fmt"
	"reflect"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

var errNilConfiguration = errors.New("the configuration is nil")

// Copy returns a deep copy of config. It fails for nil, and for a type whose DeepCopyObject returns another type.
func Copy[T Configuration](config T) (T, error) {
	var none T
	if isNil(config) {
		return none, errNilConfiguration
	}
	copied, ok := config.DeepCopyObject().(T)
	if !ok || reflect.TypeOf(copied) != reflect.TypeOf(config) {
		return none, fmt.Errorf("%T needs a DeepCopyObject method that returns its own type", config)
	}
	return copied, nil
}

// Empty returns a new, empty configuration of the same type as config, which must be a pointer.
func Empty(config Configuration) Configuration {
	empty, _ := reflect.New(reflect.TypeOf(config).Elem()).Interface().(Configuration)
	return empty
}

func isNil(config Configuration) bool {
	value := reflect.ValueOf(config)
	return !value.IsValid() || value.Kind() == reflect.Pointer && value.IsNil()
}

// Complete makes config what the component of a release works with: it sets apiVersion, kind and the defaults, and
// clears the fields that the release does not have. It returns an error for each of those that was set, or one of
// type [field.ErrorTypeInternal] if config cannot be completed, as when it is nil.
func Complete(config Configuration, release int) field.ErrorList {
	if isNil(config) {
		return field.ErrorList{field.InternalError(nil, errNilConfiguration)}
	}
	value := reflect.ValueOf(config)
	if err := allocateTypeMeta(reflect.Indirect(value)); err != nil {
		return field.ErrorList{field.InternalError(nil, err)}
	}
	kind := config.Describe()
	unsupported := ClearUnsupported(config, release)
	config.GetObjectKind().SetGroupVersionKind(kind.GroupVersionKind)
	config.SetDefaults(release)
	if release != kind.Product.Newest {
		ClearUnsupported(config, release)
	}
	return unsupported
}

// allocateTypeMeta fills the nil embedded pointers through which a struct gets its GetObjectKind method.
func allocateTypeMeta(value reflect.Value) error {
	if value.Kind() != reflect.Struct {
		return nil
	}
	typeMeta, _ := value.Type().FieldByName("TypeMeta")
	for _, index := range typeMeta.Index {
		value = value.Field(index)
		if value.Kind() == reflect.Pointer && value.IsNil() {
			if !value.CanSet() {
				return errors.New("TypeMeta is behind a nil embedded pointer to an unexported type")
			}
			value.Set(reflect.New(value.Type().Elem()))
		}
		value = reflect.Indirect(value)
	}
	return nil
}

// ClearUnsupported clears the fields that a release does not have, and returns an error for each that was set.
func ClearUnsupported(config Configuration, release int) (cleared field.ErrorList) {
	kind := config.Describe()
	Walk(config, func(f Field) bool {
		switch {
		case f.Value.IsZero():
			return false
		case f.Inline:
			return true
		case f.Since > release:
			detail := fmt.Sprintf("is new in %s, so %s ignores it", kind.Product.Release(f.Since), ReleaseName(release))
			cleared = append(cleared, field.Forbidden(f.Path(), detail))
		case f.Until > 0 && f.Until < release:
			removed, _ := kind.RemovedAt(f.Path().String())
			removed.Release = f.Until + 1
			cleared = append(cleared, field.Forbidden(f.Path(), removed.Explanation(kind.Product)))
		default:
			return true
		}
		f.Value.SetZero()
		return false
	})
	return cleared
}
