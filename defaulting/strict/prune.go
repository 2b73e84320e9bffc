package strict

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
	kjson "sigs.k8s.io/json"
)

// pruner takes out of parsed JSON what the decoder would refuse or ignore. It stores nothing, and leaves each
// verdict to the decoder. Since a collection is tried without its contents, every value is tried once.
type pruner struct {
	leftOut field.ErrorList
}

// verdict is what the decoder makes of a value.
type verdict int

const (
	accepted verdict = iota
	refused
	hasUnknownKey
)

// try decodes a value into a new variable of the type.
func try(value any, typ reflect.Type) verdict {
	text, err := json.Marshal(value)
	if err != nil {
		return refused
	}
	unknown, err := kjson.UnmarshalStrict(text, reflect.New(typ).Interface(), kjson.DisallowUnknownFields)
	switch {
	case err != nil:
		return refused
	case len(unknown) > 0:
		return hasUnknownKey
	default:
		return accepted
	}
}

// withoutContents empties a collection whose parts the decoder reads one by one into the type.
func withoutContents(value any, typ reflect.Type) any {
	if _, isObject := value.(map[string]any); isObject && hasEntries(typ) {
		return map[string]any{}
	}
	if _, isList := value.([]any); isList && hasItems(typ) {
		return []any{}
	}
	return value
}

func (p *pruner) pruneContents(value any, typ reflect.Type, path *field.Path) {
	if object, isObject := value.(map[string]any); isObject && hasEntries(typ) {
		p.pruneEntries(object, typ, path)
	}
	if list, isList := value.([]any); isList && hasItems(typ) {
		p.pruneItems(list, typ, path)
	}
}

func (p *pruner) pruneEntries(object map[string]any, holder reflect.Type, path *field.Path) {
	check := p.checkField
	if holder.Kind() == reflect.Map {
		check = p.checkMapEntry
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if err := check(key, object[key], holder, path); err != nil {
			p.leftOut = append(p.leftOut, err)
			delete(object, key)
		}
	}
}

// checkField tries the value inside its struct, where the field's tag and its embedding take effect.
func (p *pruner) checkField(key string, value any, holder reflect.Type, parent *field.Path) *field.Error {
	path := parent.Child(key)
	member, found := fieldsOf(holder)[key]
	if !found {
		return unknownField(path, key, holder)
	}
	typ := pointee(member.Type)
	if isHugeQuantityValue(value, typ) {
		return mustBe(path, expectation(typ))
	}
	outline := withoutContents(value, typ)
	switch try(map[string]any{key: outline}, holder) {
	case hasUnknownKey:
		return unknownField(path, key, holder)
	case refused:
		return refusedField(path, outline, member)
	}
	p.pruneContents(value, typ, path)
	return nil
}

func (p *pruner) checkMapEntry(key string, value any, holder reflect.Type, parent *field.Path) *field.Error {
	path := parent.Key(key)
	typ := pointee(holder.Elem())
	if isHugeQuantityValue(value, typ) {
		return mustBe(path, expectation(typ))
	}
	outline := withoutContents(value, typ)
	if try(map[string]any{key: outline}, holder) == accepted {
		p.pruneContents(value, typ, path)
		return nil
	}
	if try(outline, holder.Elem()) == accepted {
		return unreadable(path, "has a key that does not fit the type "+holder.Key().String())
	}
	return mustBe(path, expectation(typ))
}

func (p *pruner) pruneItems(list []any, holder reflect.Type, path *field.Path) {
	if holder.Kind() == reflect.Array {
		list = list[:min(len(list), holder.Len())] // The decoder skips the rest.
	}
	typ := pointee(holder.Elem())
	for i, item := range list {
		if isHugeQuantityValue(item, typ) || try(withoutContents(item, typ), holder.Elem()) != accepted {
			p.leftOut = append(p.leftOut, mustBe(path.Index(i), expectation(typ)))
			list[i] = emptyItem(holder.Elem())
			continue
		}
		p.pruneContents(item, typ, path.Index(i))
	}
}

// emptyItem stands in for a refused item, so that the later ones keep their indexes.
func emptyItem(typ reflect.Type) any {
	if try(nil, typ) == accepted {
		return nil
	}
	return reflect.New(typ).Interface() // A duration, for one, refuses null.
}
