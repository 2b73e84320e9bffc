package generate

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/trellis/trellis/apis/component"
)

const (
	durationPattern = `^[+-]?(0|(([0-9]+(\.[0-9]*)?|\.[0-9]+)(ns|us|µs|μs|ms|s|m|h))+)$`
	quantityPattern = `^ *[+-]?[0-9]*(\.[0-9]*)?([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})? *$`
)

type generator struct {
	Options
	kind component.Description
	// entered holds the structs that are being described, since one may contain itself.
	entered map[reflect.Type]bool
	err     error
}

// forType accepts what Kubernetes' JSON decoder reads into the type. That includes null nearly everywhere.
func (g *generator) forType(typ reflect.Type, since int) *schema {
	if s := forSelfDecoding(typ); s != nil {
		return s
	}
	switch zero := reflect.Zero(typ); {
	case typ.Kind() == reflect.Pointer:
		s := g.forType(typ.Elem(), since)
		if len(s.Type) == 1 {
			s.Type = orNull(s.Type[0])
		}
		return s
	case typ.Kind() == reflect.Interface, g.entered[typ]:
		return &schema{}
	case typ.Kind() == reflect.Struct:
		return g.forStruct(typ, since)
	case typ.Kind() == reflect.Map:
		return &schema{Type: orNull("object"), TypeName: "map", AdditionalProperties: g.forType(typ.Elem(), since)}
	case typ.Kind() == reflect.Slice && typ.Elem().Kind() == reflect.Uint8:
		return &schema{Type: orNull("string"), TypeName: "base64"}
	case typ.Kind() == reflect.Slice, typ.Kind() == reflect.Array:
		return &schema{Type: orNull("array"), TypeName: "list", Items: g.forType(typ.Elem(), since)}
	case typ.Kind() == reflect.String:
		return &schema{Type: orNull("string")}
	case typ.Kind() == reflect.Bool:
		return &schema{Type: orNull("boolean")}
	case typ.Kind() == reflect.Int32:
		return &schema{Type: orNull("integer"), Format: "int32"}
	case zero.CanInt():
		return &schema{Type: orNull("integer"), Format: "int64"}
	case zero.CanUint():
		return &schema{Type: orNull("integer"), Minimum: "0"}
	case zero.CanFloat():
		return &schema{Type: orNull("number")}
	}
	g.err = fmt.Errorf("no schema for the type %s", typ)
	return &schema{}
}

// forSelfDecoding returns nil for a type that leaves its decoding to encoding/json.
func forSelfDecoding(typ reflect.Type) *schema {
	switch typ {
	case reflect.TypeFor[metav1.Duration]():
		return &schema{
			Type: []string{"string"}, TypeName: "duration",
			Pattern: durationPattern, PatternMessage: "must be a duration such as 30s, 10m or 1h30m (the longest unit is h)",
		}
	case reflect.TypeFor[component.DurationOrNumber]():
		either := forSelfDecoding(reflect.TypeFor[metav1.Duration]())
		either.Type = []string{"string", "integer"}
		return either
	case reflect.TypeFor[resource.Quantity]():
		return &schema{
			Type: []string{"string", "number", "null"}, TypeName: "quantity", MinLength: 1,
			Pattern: quantityPattern, PatternMessage: "must be a quantity such as 100, 500m or 2Gi",
		}
	case reflect.TypeFor[metav1.Time](), reflect.TypeFor[time.Time]():
		return &schema{Type: orNull("string"), Format: "date-time"}
	case reflect.TypeFor[intstr.IntOrString]():
		return &schema{Type: []string{"integer", "string", "null"}, TypeName: "integer or string"}
	}
	switch pointer := reflect.PointerTo(typ); {
	case pointer.Implements(reflect.TypeFor[json.Unmarshaler]()):
		return &schema{}
	case pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return &schema{Type: orNull("string")}
	}
	return nil
}

func (g *generator) forStruct(typ reflect.Type, since int) *schema {
	s := &schema{
		Type: orNull("object"), TypeName: "section", Properties: map[string]*schema{}, AdditionalProperties: false,
	}
	g.addFields(s, typ, since)
	return s
}

// addFields lets a struct's own fields win over those of the structs that it embeds.
func (g *generator) addFields(parent *schema, typ reflect.Type, since int) {
	if typ.Kind() == reflect.Pointer {
		typ = typ.Elem()
	}
	if g.entered[typ] {
		return
	}
	g.entered[typ] = true
	defer delete(g.entered, typ)
	var embedded []reflect.StructField
	for member := range typ.Fields() {
		if key, inline := component.JSONKey(member); inline {
			embedded = append(embedded, member)
		} else if key != "" && parent.Properties[key] == nil {
			parent.Properties[key] = g.forField(typ, member, since)
		}
	}
	for _, member := range embedded {
		g.addFields(parent, member.Type, max(since, component.Since(member.Tag)))
	}
}

func orNull(name string) []string {
	return []string{name, "null"}
}
