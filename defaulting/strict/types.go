package strict

import (
	"encoding"
	"encoding/json"
	"reflect"
	"sync"

	"github.com/trellis/trellis/apis/component"
)

func pointee(typ reflect.Type) reflect.Type {
	for typ.Kind() == reflect.Pointer {
		typ = typ.Elem()
	}
	return typ
}

func decodesItself(typ reflect.Type) bool {
	pointer := reflect.PointerTo(typ)
	return pointer.Implements(reflect.TypeFor[json.Unmarshaler]()) ||
		pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

func hasEntries(typ reflect.Type) bool {
	return (typ.Kind() == reflect.Struct || typ.Kind() == reflect.Map) && !decodesItself(typ)
}

func hasItems(typ reflect.Type) bool {
	return (typ.Kind() == reflect.Slice || typ.Kind() == reflect.Array) && !decodesItself(typ)
}

// fieldsByKey holds the fields of a struct and of the structs that are inlined in it.
type fieldsByKey map[string]reflect.StructField

var fieldCache sync.Map

// fieldsOf gives each key to the least deeply embedded field, and at one depth to a tagged one. It keeps a key that
// two fields have equal claims to, which the decoder then calls unknown.
func fieldsOf(typ reflect.Type) fieldsByKey {
	if cached, found := fieldCache.Load(typ); found {
		return cached.(fieldsByKey)
	}
	fields := fieldsByKey{}
	visited := map[reflect.Type]bool{typ: true}
	for level := []reflect.Type{typ}; len(level) > 0; {
		var deeper []reflect.Type
		var tagged, untagged []reflect.StructField
		for _, holder := range level {
			for member := range holder.Fields() {
				switch key, inline := component.JSONKey(member); {
				case inline && !visited[pointee(member.Type)]:
					visited[pointee(member.Type)] = true
					deeper = append(deeper, pointee(member.Type))
				case key == "":
				case key == component.JSONName(member.Tag):
					tagged = append(tagged, member)
				default:
					untagged = append(untagged, member)
				}
			}
		}
		fields.addUnclaimed(tagged)
		fields.addUnclaimed(untagged)
		level = deeper
	}
	fieldCache.Store(typ, fields)
	return fields
}

func (f fieldsByKey) addUnclaimed(members []reflect.StructField) {
	for _, member := range members {
		key, _ := component.JSONKey(member)
		if _, claimed := f[key]; !claimed {
			f[key] = member
		}
	}
}
