package component

import (
	"cmp"
	"reflect"
	"strings"
	"unicode"
)

// JSONName returns the name in a field's json tag, as written. [JSONKey] also knows what a missing name and "-" mean.
func JSONName(tag reflect.StructTag) string {
	name, _, _ := strings.Cut(tag.Get("json"), ",")
	return name
}

// JSONKey returns the key under which encoding/json reads a field. The key is empty for a field that it never reads,
// and for an inline one: an embedded struct, or a pointer to one, whose fields count as the outer struct's.
func JSONKey(member reflect.StructField) (key string, inline bool) {
	typ := member.Type
	if typ.Kind() == reflect.Pointer {
		typ = typ.Elem()
	}
	embedsStruct := member.Anonymous && typ.Kind() == reflect.Struct
	if member.Tag.Get("json") == "-" || !member.IsExported() && !embedsStruct {
		return "", false
	}
	name := JSONName(member.Tag)
	if strings.ContainsFunc(name, isBarredFromTags) {
		name = ""
	}
	if name == "" && embedsStruct {
		return "", true
	}
	return cmp.Or(name, member.Name), false
}

func isBarredFromTags(r rune) bool {
	if r >= ' ' && r <= '~' {
		return strings.ContainsRune("\"'`\\", r)
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}
