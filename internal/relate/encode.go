package relate

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/trellis/trellis/internal/core/tree"
)

// encode returns the tree that [tree.From] would, without writing JSON and parsing it again. It handles the plain
// structs, lists and maps that facts are made of, and leaves any other value to tree.From.
// The one difference is that a [tree.Path] becomes a list of keys and indices, as Rego spells a path.
func encode(value reflect.Value) (tree.Node, error) {
	for value.Kind() == reflect.Pointer && !value.IsNil() {
		value = value.Elem()
	}
	layout := layoutOf(value.Type())
	switch kind := value.Kind(); {
	case value.Type() == reflect.TypeFor[tree.Path]():
		return encodePath(value.Interface().(tree.Path)), nil
	case layout.needsJSON:
	case kind == reflect.String && utf8.ValidString(value.String()):
		return stringNode(value.String()), nil
	case kind == reflect.Bool:
		return tree.Node{Kind: tree.Bool, Text: strconv.FormatBool(value.Bool())}, nil
	case value.CanInt():
		return intNode(value.Int()), nil
	case kind == reflect.Struct:
		return encodeStruct(value, layout.fields)
	case kind == reflect.Slice && !value.IsNil():
		return encodeList(value)
	case kind == reflect.Map && !value.IsNil():
		return encodeMap(value)
	}
	converted, err := tree.From(value.Interface())
	return orZero(converted), err
}

func stringNode(text string) tree.Node {
	return tree.Node{Kind: tree.String, Style: tree.Quoted, Text: text}
}

func intNode(number int64) tree.Node {
	return tree.Node{Kind: tree.Int, Text: strconv.FormatInt(number, 10)}
}

func collectionNode(kind tree.Kind, size int) tree.Node {
	return tree.Node{Kind: kind, Style: tree.Flow, Children: make([]tree.Node, 0, size)}
}

func appendEncoded(parent *tree.Node, key string, value reflect.Value) error {
	child, err := encode(value)
	child.Key = key
	parent.Children = append(parent.Children, child)
	return err
}

func encodePath(path tree.Path) tree.Node {
	list := collectionNode(tree.List, len(path))
	for _, step := range path {
		if step.Index < 0 {
			list.Children = append(list.Children, stringNode(step.Key))
		} else {
			list.Children = append(list.Children, intNode(int64(step.Index)))
		}
	}
	return list
}

func encodeList(value reflect.Value) (tree.Node, error) {
	list := collectionNode(tree.List, value.Len())
	for i := range value.Len() {
		if err := appendEncoded(&list, "", value.Index(i)); err != nil {
			return list, err
		}
	}
	return list, nil
}

func encodeMap(value reflect.Value) (tree.Node, error) {
	entries := collectionNode(tree.Map, value.Len())
	for entry := value.MapRange(); entry.Next(); {
		if err := appendEncoded(&entries, entry.Key().String(), entry.Value()); err != nil {
			return entries, err
		}
	}
	slices.SortFunc(entries.Children, func(a, b tree.Node) int { return strings.Compare(a.Key, b.Key) })
	return entries, nil
}

func encodeStruct(value reflect.Value, fields []structField) (tree.Node, error) {
	size := 0
	for _, field := range fields {
		if !field.omits(value.FieldByIndex(field.index)) {
			size++
		}
	}
	entries := collectionNode(tree.Map, size)
	for _, field := range fields {
		inner := value.FieldByIndex(field.index)
		if field.omits(inner) {
			continue
		}
		if err := appendEncoded(&entries, field.key, inner); err != nil {
			return entries, err
		}
	}
	return entries, nil
}

// typeLayout is what encode needs to know of a Go type.
type typeLayout struct {
	// needsJSON marks a type that writes itself, or for which encoding/json has rules that encode lacks.
	needsJSON bool
	fields    []structField
}

type structField struct {
	key                 string
	index               []int
	omitEmpty, omitZero bool
}

func (f structField) omits(value reflect.Value) bool {
	return f.omitEmpty && isEmpty(value) || f.omitZero && value.IsZero()
}

// isEmpty is the test of the omitempty option.
func isEmpty(value reflect.Value) bool {
	switch value.Kind() {
	case reflect.Slice, reflect.Map:
		return value.Len() == 0
	case reflect.Struct:
		return false
	default:
		return value.IsZero()
	}
}

// layouts holds a *typeLayout for each reflect.Type.
var layouts sync.Map

func layoutOf(t reflect.Type) *typeLayout {
	if known, found := layouts.Load(t); found {
		return known.(*typeLayout)
	}
	layout := &typeLayout{}
	switch pointer := reflect.PointerTo(t); {
	case pointer.Implements(reflect.TypeFor[json.Marshaler]()),
		pointer.Implements(reflect.TypeFor[encoding.TextMarshaler]()),
		t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8,
		t.Kind() == reflect.Map && t.Key().Kind() != reflect.String:
		layout.needsJSON = true
	case t.Kind() == reflect.Struct:
		layout = structLayout(t)
	}
	layouts.Store(t, layout)
	return layout
}

func structLayout(t reflect.Type) *typeLayout {
	layout := &typeLayout{}
	for _, field := range reflect.VisibleFields(t) {
		key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous && key == "" && field.Type.Kind() == reflect.Struct {
			continue // Its fields follow.
		}
		if field.Anonymous || key == "" || key == "-" {
			return &typeLayout{needsJSON: true}
		}
		layout.fields = append(layout.fields, structField{
			key:       key,
			index:     field.Index,
			omitEmpty: strings.Contains(options, "omitempty"),
			omitZero:  strings.Contains(options, "omitzero"),
		})
	}
	return layout
}
