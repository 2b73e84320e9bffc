package component

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"sync"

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
	for _, m := range membersOf(value.Type()) {
		child := value.Field(m.index)
		f := m.Field
		f.Value, f.parent = child, path
		f.Since, f.Until = max(embedding.Since, f.Since), cmp.Or(f.Until, embedding.Until)
		switch {
		case !w(f):
		case f.Inline:
			w.fields(reflect.Indirect(child), f.Path(), f)
		default:
			w.value(child, f.Path())
		}
	}
}

// member is what a type says of one of its fields.
type member struct {
	Field
	index int
}

// members maps a struct's type to its members, since reading tags takes most of a walk's time.
var members sync.Map

func membersOf(typ reflect.Type) []member {
	if known, isKnown := members.Load(typ); isKnown {
		return known.([]member)
	}
	var all []member
	for declared := range typ.Fields() {
		if key, inline := JSONKey(declared); key != "" || inline {
			all = append(all, member{index: declared.Index[0], Field: Field{
				Tag: declared.Tag, Inline: inline || !declared.IsExported(), key: key,
				Since: Since(declared.Tag), Until: Until(declared.Tag),
			}})
		}
	}
	members.Store(typ, all)
	return all
}
