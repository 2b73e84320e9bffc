package decode

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// shape is how a Go type is read.
type shape uint8

const (
	// opaque is left to encoding/json.
	opaque shape = iota
	text
	boolean
	integer
	number
	binary
	quantity
	intOrString
	timestamp
	microTimestamp
	duration
	pointer
	list
	dictionary
	structure
	// schemaOrList and schemaOrBool are the unions inside a CRD's schema.
	schemaOrList
	schemaOrBool
)

// goType says how to read one Go type. Its parts are worked out on first use, so a run pays only for what it meets.
type goType struct {
	typ   reflect.Type
	shape shape
	// checkOnly marks a type that is too big to be worth building.
	checkOnly bool
	element   func() *goType
	fields    func() *fieldSet
}

type fieldSet struct {
	byName  map[string]*field
	inOrder []*field
}

type field struct {
	name     string
	index    []int
	required bool
	// goType is nil for a field that the linked types have dropped.
	goType func() *goType
	// since and removed are the first Kubernetes releases with and without the field, or 0.
	since, removed int
}

// existsIn takes 0 for the release of the linked types.
func (f *field) existsIn(minor int) bool {
	if minor == 0 {
		return f.goType != nil
	}
	return f.since <= minor && (f.removed == 0 || minor < f.removed)
}

// goTypes maps each reflect.Type met so far to its *goType.
var goTypes sync.Map

func goTypeOf(typ reflect.Type) *goType {
	if known, found := goTypes.Load(typ); found {
		return known.(*goType)
	}
	t := &goType{typ: typ, shape: shapeOf(typ), checkOnly: typ == reflect.TypeFor[apiextensionsv1.JSONSchemaProps]()}
	switch t.shape {
	case pointer, list, dictionary, binary:
		t.element = lazyGoType(typ.Elem())
	case schemaOrList, schemaOrBool:
		t.element = lazyGoType(reflect.TypeFor[apiextensionsv1.JSONSchemaProps]())
	case structure:
		t.fields = sync.OnceValue(func() *fieldSet {
			set := &fieldSet{byName: make(map[string]*field, typ.NumField())}
			set.add(typ, nil)
			return set
		})
	}
	known, _ := goTypes.LoadOrStore(typ, t)
	return known.(*goType)
}

func lazyGoType(typ reflect.Type) func() *goType {
	return sync.OnceValue(func() *goType { return goTypeOf(typ) })
}

func shapeOf(typ reflect.Type) shape {
	switch typ {
	case reflect.TypeFor[resource.Quantity]():
		return quantity
	case reflect.TypeFor[intstr.IntOrString]():
		return intOrString
	case reflect.TypeFor[metav1.Time]():
		return timestamp
	case reflect.TypeFor[metav1.MicroTime]():
		return microTimestamp
	case reflect.TypeFor[metav1.Duration]():
		return duration
	case reflect.TypeFor[[]byte]():
		return binary
	case reflect.TypeFor[apiextensionsv1.JSONSchemaPropsOrArray]():
		return schemaOrList
	case reflect.TypeFor[apiextensionsv1.JSONSchemaPropsOrBool]():
		return schemaOrBool
	}
	switch typ.Kind() {
	case reflect.String:
		return text
	case reflect.Bool:
		return boolean
	case reflect.Int, reflect.Int32, reflect.Int64, reflect.Uint8:
		return integer
	case reflect.Float32, reflect.Float64:
		return number
	case reflect.Pointer:
		return pointer
	case reflect.Slice:
		return list
	case reflect.Map:
		return dictionary
	case reflect.Struct:
		if !reflect.PointerTo(typ).Implements(reflect.TypeFor[json.Unmarshaler]()) {
			return structure
		}
	}
	return opaque
}

func (s *fieldSet) add(typ reflect.Type, parent []int) {
	for i := range typ.NumField() {
		declared := typ.Field(i)
		name, options, _ := strings.Cut(declared.Tag.Get("json"), ",")
		index := append(slices.Clip(parent), i)
		switch {
		case name == "" && declared.Anonymous:
			s.add(declared.Type, index)
		case name != "" && name != "-":
			s.put(&field{name: name, index: index, required: options == "", goType: lazyGoType(declared.Type)})
		}
	}
	for _, change := range changedFields(typ.PkgPath() + "." + typ.Name()) {
		if s.byName[change.name] == nil {
			s.put(&field{name: change.name})
		}
		s.byName[change.name].since = change.since
		s.byName[change.name].removed = change.removed
	}
}

func (s *fieldSet) put(f *field) {
	s.byName[f.name] = f
	s.inOrder = append(s.inOrder, f)
}

// pointee looks through pointers.
func (t *goType) pointee() *goType {
	for t.shape == pointer {
		t = t.element()
	}
	return t
}

// change records a field that only some of the supported Kubernetes releases have.
type change struct {
	name           string
	since, removed int
}

// FieldType returns the type of a struct's field by its name in JSON, or nil if Kubernetes 1.minor has no such field.
func FieldType(structure reflect.Type, name string, minor int) reflect.Type {
	t := goTypeOf(structure)
	if t.fields == nil {
		return nil
	}
	if f := t.fields().byName[name]; f != nil && f.goType != nil && f.existsIn(minor) {
		return f.goType().typ
	}
	return nil
}
