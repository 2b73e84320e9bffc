package component

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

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
	tooNew := ClearNewer(config, release)
	config.GetObjectKind().SetGroupVersionKind(config.Describe().GroupVersionKind)
	config.SetDefaults(release)
	ClearNewer(config, release)
	return tooNew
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

// ClearNewer clears the fields that a release does not have, and returns an error for each that was set.
func ClearNewer(config Configuration, release int) field.ErrorList {
	product := config.Describe().Product
	if release == cmp.Or(product.Newest, NewestRelease) {
		return nil
	}
	c := laterFieldClearer{product: product, release: release}
	c.visit(reflect.ValueOf(config), nil)
	return c.cleared
}

// laterFieldClearer zeroes the fields that are newer than a release, wherever encoding/json would have stored them.
type laterFieldClearer struct {
	product Product
	release int
	cleared field.ErrorList
}

func (c *laterFieldClearer) visit(value reflect.Value, path *field.Path) {
	switch value.Kind() {
	case reflect.Pointer:
		c.visit(value.Elem(), path)
	case reflect.Slice, reflect.Array:
		for i := range value.Len() {
			c.visit(value.Index(i), path.Index(i))
		}
	case reflect.Map:
		c.visitEntries(value, path)
	case reflect.Struct:
		c.visitFields(value, path, 0)
	}
}

func (c *laterFieldClearer) visitEntries(entries reflect.Value, path *field.Path) {
	keys := entries.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	for _, key := range keys {
		// A map's values cannot be changed in place.
		entry := reflect.New(entries.Type().Elem()).Elem()
		entry.Set(entries.MapIndex(key))
		c.visit(entry, path.Key(fmt.Sprint(key)))
		entries.SetMapIndex(key, entry)
	}
}

// visitFields takes the release of an embedded struct that cannot be cleared as a whole, which its fields inherit.
func (c *laterFieldClearer) visitFields(value reflect.Value, path *field.Path, inherited int) {
	for member, child := range value.Fields() {
		key, inline := JSONKey(member)
		since := max(inherited, Since(member.Tag))
		switch {
		case key == "" && !inline, child.IsZero():
		case inline:
			c.visitFields(reflect.Indirect(child), path, since)
		case !member.IsExported():
			c.visitFields(reflect.Indirect(child), path.Child(key), since)
		case since > c.release:
			child.SetZero()
			detail := fmt.Sprintf("is new in %s, so %s ignores it", c.product.Release(since), ReleaseName(c.release))
			c.cleared = append(c.cleared, field.Forbidden(path.Child(key), detail))
		default:
			c.visit(child, path.Child(key))
		}
	}
}
