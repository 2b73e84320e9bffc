package component

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Field is one field of a configuration that encoding/json reads.
type Field struct {
	Value reflect.Value
	Tag   reflect.StructTag
	// Since and Until are the first and the last release that have it, or 0.
	Since, Until int
	// Inline marks an embedded struct, which passes its releases on to its fields. It cannot always be set.
	Inline bool

	parent *field.Path
	key    string
}

// Path returns where the field is written.
func (f Field) Path() *field.Path {
	if f.key == "" {
		return f.parent
	}
	return f.parent.Child(f.key)
}

// Walk calls visit for each field in order, and goes into those for which it returns true. It may change them.
func Walk(config Configuration, visit func(Field) bool) {
	walker(visit).value(reflect.ValueOf(config), nil)
}

type walker func(Field) bool

func (w walker) value(value reflect.Value, path *field.Path) {
	switch value.Kind() {
	case reflect.Pointer:
		w.value(value.Elem(), path)
	case reflect.Slice, reflect.Array:
		for i := range value.Len() {
			w.value(value.Index(i), path.Index(i))
		}
	case reflect.Map:
		w.entries(value, path)
	case reflect.Struct:
		w.fields(value, path, Field{})
	}
}

func (w walker) entries(entries reflect.Value, path *field.Path) {
	for _, key := range SortedKeys(entries) {
		// A map's values cannot be changed in place.
		entry := reflect.New(entries.Type().Elem()).Elem()
		entry.Set(entries.MapIndex(key))
		w.value(entry, path.Key(fmt.Sprint(key)))
		entries.SetMapIndex(key, entry)
	}
}

// SortedKeys returns the keys of a map in the order of their text.
func SortedKeys(entries reflect.Value) []reflect.Value {
	keys := entries.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	return keys
}

func (w walker) fields(value reflect.Value, path *field.Path, embedding Field) {
	if !value.IsValid() {
		return
	}
	for member, child := range value.Fields() {
		key, inline := JSONKey(member)
		if key == "" && !inline {
			continue
		}
		f := Field{
			Value: child, Tag: member.Tag, Inline: inline || !member.IsExported(), parent: path, key: key,
			Since: max(embedding.Since, Since(member.Tag)), Until: cmp.Or(Until(member.Tag), embedding.Until),
		}
		switch {
		case !w(f):
		case f.Inline:
			w.fields(reflect.Indirect(child), f.Path(), f)
		default:
			w.value(child, f.Path())
		}
	}
}
