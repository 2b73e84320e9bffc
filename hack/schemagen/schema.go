package main

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/internal/validate/schema"
)

const (
	durationPattern = `^[+-]?(0|(([0-9]+(\.[0-9]*)?|\.[0-9]+)(ns|us|µs|μs|ms|s|m|h))+)$`
	quantityPattern = `^ *[+-]?[0-9]*(\.[0-9]*)?([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,3})? *$`
)

type generator struct {
	comments comments
	err      error
}

func schemaOf(config component.Configuration) (*schema.Schema, error) {
	g := generator{comments: comments{}}
	typ := reflect.TypeOf(config).Elem()
	kind := config.Describe().GroupVersionKind
	root := g.forType(typ, 0)
	root.Dialect = "http://json-schema.org/draft-07/schema#"
	root.Title = kind.Kind
	root.Type = schema.Types{"object"}
	root.TypeName = ""
	root.Description, _ = describe(typ.Name(), g.comment(typ, ""))
	root.Properties["apiVersion"].Enum = []any{kind.GroupVersion().String()}
	root.Properties["kind"].Enum = []any{kind.Kind}
	if g.err != nil {
		return nil, g.err
	}
	return root, addDefaults(root, config)
}

// forType accepts what Kubernetes' JSON decoder reads into the type. That includes null nearly everywhere.
func (g *generator) forType(typ reflect.Type, since int) *schema.Schema {
	switch typ {
	case reflect.TypeFor[metav1.Duration]():
		return &schema.Schema{
			Type: schema.Types{"string"}, TypeName: "duration",
			Pattern: durationPattern, PatternMessage: "must be a duration such as 30s, 10m or 1h30m (the longest unit is h)",
		}
	case reflect.TypeFor[resource.Quantity]():
		return &schema.Schema{
			Type: schema.Types{"string", "number", "null"}, TypeName: "quantity", MinLength: new(1),
			Pattern: quantityPattern, PatternMessage: "must be a quantity such as 100, 500m or 2Gi",
		}
	case reflect.TypeFor[metav1.Time]():
		return &schema.Schema{Type: orNull("string"), Format: "date-time"}
	case reflect.TypeFor[metav1.FieldsV1](), reflect.TypeFor[runtime.RawExtension]():
		return &schema.Schema{}
	}
	switch typ.Kind() {
	case reflect.Pointer:
		s := g.forType(typ.Elem(), since)
		if len(s.Type) == 1 {
			s.Type = orNull(s.Type[0])
		}
		return s
	case reflect.Struct:
		s := &schema.Schema{
			Type: orNull("object"), TypeName: "section",
			Properties: map[string]*schema.Schema{}, AdditionalProperties: &schema.Additional{},
		}
		g.addFields(s, typ, since)
		return s
	case reflect.Map:
		values := &schema.Additional{Allowed: true, Schema: g.forType(typ.Elem(), since)}
		return &schema.Schema{Type: orNull("object"), TypeName: "map", AdditionalProperties: values}
	case reflect.Slice:
		return &schema.Schema{Type: orNull("array"), TypeName: "list", Items: g.forType(typ.Elem(), since)}
	case reflect.String:
		return &schema.Schema{Type: orNull("string")}
	case reflect.Bool:
		return &schema.Schema{Type: orNull("boolean")}
	case reflect.Int, reflect.Int32, reflect.Int64:
		if typ.Kind() == reflect.Int32 {
			return &schema.Schema{Type: orNull("integer"), Format: "int32"}
		}
		return &schema.Schema{Type: orNull("integer"), Format: "int64"}
	case reflect.Float32:
		return &schema.Schema{Type: orNull("number")}
	}
	g.err = fmt.Errorf("no schema for the type %s", typ)
	return &schema.Schema{}
}

func (g *generator) addFields(parent *schema.Schema, typ reflect.Type, parentSince int) {
	for member := range typ.Fields() {
		name := component.JSONName(member.Tag)
		if name == "" {
			g.addFields(parent, member.Type, parentSince)
			continue
		}
		comment := g.comment(typ, member.Name)
		tag := member.Tag
		if foreign, found := foreignFields()[typ.Name()+"."+member.Name]; found {
			comment = foreign.comment
			tag = foreign.tag
		}
		since := max(parentSince, component.Since(tag))
		fieldsSince := component.Since(reflect.StructTag(`since:"` + tag.Get("fieldsSince") + `"`))
		s := g.forType(member.Type, max(since, fieldsSince))
		s.Description, s.DefaultText = describe(member.Name, comment)
		if s.Description != "" {
			s.Since = component.ReleaseName(since)
		}
		s.Minimum = json.Number(tag.Get("minimum"))
		s.Maximum = json.Number(tag.Get("maximum"))
		s.MistakenAs = tag.Get("mistakenAs")
		if choices := tag.Get("enum"); choices != "" {
			for choice := range strings.SplitSeq(choices, ",") {
				s.Enum = append(s.Enum, choice)
			}
			// Both ask for the default, and gardener-operator writes the first.
			s.Enum = append(s.Enum, "", nil)
		}
		parent.Properties[name] = s
	}
}

func (g *generator) comment(typ reflect.Type, member string) string {
	text, err := g.comments.of(typ, member)
	if err != nil {
		g.err = err
	}
	return text
}

func orNull(name string) schema.Types {
	return schema.Types{name, "null"}
}
