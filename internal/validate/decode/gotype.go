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

	"github.com/trellis/trellis/internal/core/tree"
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

// plan says how to read one Go type. Its parts are worked out on first use, so a run pays only for what it meets.
type plan struct {
	typ   reflect.Type
	shape shape
	// checkOnly marks a type that is too big to be worth building.
	checkOnly bool
	element   func() *plan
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
	// plan is nil for a field that the linked types have dropped.
	plan func() *plan
	// since and removed are the first Kubernetes releases with and without the field, or 0.
	since, removed int
}

// existsIn takes 0 for the release of the linked types.
func (f *field) existsIn(minor int) bool {
	if minor == 0 {
		return f.plan != nil
	}
	return f.since <= minor && (f.removed == 0 || minor < f.removed)
}

// plans maps each reflect.Type met so far to its *plan.
var plans sync.Map

func planOf(typ reflect.Type) *plan {
	if known, found := plans.Load(typ); found {
		return known.(*plan)
	}
	p := &plan{typ: typ, shape: shapeOf(typ), checkOnly: typ == reflect.TypeFor[apiextensionsv1.JSONSchemaProps]()}
	switch p.shape {
	case pointer, list, dictionary, binary:
		p.element = lazyPlan(typ.Elem())
	case schemaOrList, schemaOrBool:
		p.element = lazyPlan(reflect.TypeFor[apiextensionsv1.JSONSchemaProps]())
	case structure:
		p.fields = sync.OnceValue(func() *fieldSet {
			set := &fieldSet{byName: make(map[string]*field, typ.NumField())}
			set.add(typ, nil)
			return set
		})
	}
	known, _ := plans.LoadOrStore(typ, p)
	return known.(*plan)
}

func lazyPlan(typ reflect.Type) func() *plan {
	return sync.OnceValue(func() *plan { return planOf(typ) })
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
			s.put(&field{name: name, index: index, required: options == "", plan: lazyPlan(declared.Type)})
		}
	}
	for _, change := range changedFields(typ.PkgPath() + "." + typ.Name()) {
		if s.byName[change.name] == nil {
			s.put(&field{name: change.name})
		}
		s.byName[change.name].since, s.byName[change.name].removed = change.since, change.removed
	}
}

func (s *fieldSet) put(f *field) {
	s.byName[f.name] = f
	s.inOrder = append(s.inOrder, f)
}

// pointee looks through pointers.
func (p *plan) pointee() *plan {
	for p.shape == pointer {
		p = p.element()
	}
	return p
}

// resembles reports whether the value is a map, a list or a scalar, as the type is.
func (p *plan) resembles(node *tree.Node) bool {
	switch p.pointee().shape {
	case structure, dictionary:
		return node.Kind == tree.Map || node.Kind == tree.Null
	case list:
		return node.Kind == tree.List || node.Kind == tree.Null
	default:
		return node.Kind != tree.Map && node.Kind != tree.List
	}
}

// change records a field that only some of the supported Kubernetes releases have.
type change struct {
	name           string
	since, removed int
}
