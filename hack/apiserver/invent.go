package main

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
)

// goType returns the Go type of the value at the site, or nil.
func (s site) goType() reflect.Type {
	typ := reflect.TypeOf(kinds.Lookup(s.base.root.Get("apiVersion").Str(), s.base.root.Get("kind").Str()).New())
	for _, step := range s.path {
		typ = indirect(typ)
		if typ != nil && (typ.Kind() == reflect.Slice || typ.Kind() == reflect.Map) {
			typ = typ.Elem()
			continue
		}
		parent := typ
		typ = nil
		for _, field := range jsonFields(parent) {
			if field.Name == step.Key {
				typ = field.Type
			}
		}
	}
	return typ
}

func indirect(typ reflect.Type) reflect.Type {
	if typ != nil && typ.Kind() == reflect.Pointer {
		return typ.Elem()
	}
	return typ
}

// jsonFields returns a struct's fields under their JSON names, and nothing for any other type.
func jsonFields(typ reflect.Type) []reflect.StructField {
	typ = indirect(typ)
	if typ == nil || typ.Kind() != reflect.Struct ||
		reflect.PointerTo(typ).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		return nil
	}
	var fields []reflect.StructField
	for field := range typ.Fields() {
		field.Name, _, _ = strings.Cut(field.Tag.Get("json"), ",")
		if field.Name == "" && field.Anonymous {
			fields = append(fields, jsonFields(field.Type)...)
		} else if field.Name != "" {
			fields = append(fields, field)
		}
	}
	return fields
}

// invent makes up a value for a field, so that changes also reach the fields that no manifest has.
func (m *mutator) invent(field reflect.StructField) tree.Node {
	typ := indirect(field.Type)
	value := tree.Node{Kind: tree.String, Text: pick(m, "", "other", "Other", "1", "Always", "Never", "None")}
	peers := m.peers["."+field.Name]
	switch fields := jsonFields(typ); {
	case len(peers) > 0 && m.random.IntN(2) == 0:
		value = *pick(m, peers...)
	case typ.Kind() == reflect.Bool:
		value = tree.Node{Kind: tree.Bool, Text: pick(m, "true", "false")}
	case typ.Kind() == reflect.Int32 || typ.Kind() == reflect.Int64:
		value = m.otherValue(&tree.Node{Kind: tree.Int})
	case typ.Kind() == reflect.Slice:
		value = tree.Node{
			Kind: tree.List, Children: []tree.Node{m.invent(reflect.StructField{Type: typ.Elem()})}[:m.random.IntN(2)],
		}
	case typ.Kind() == reflect.Map:
		value = tree.Node{
			Kind: tree.Map, Children: []tree.Node{m.invent(reflect.StructField{Name: pick(m, "cpu", "a b"), Type: typ.Elem()})},
		}
	case len(fields) > 0:
		value = tree.Node{Kind: tree.Map}
		for _, i := range m.random.Perm(len(fields))[:min(len(fields), m.random.IntN(3))] {
			value.Children = append(value.Children, m.invent(fields[i]))
		}
	}
	value.Key = field.Name
	return value
}

// inventField makes up an entry for the map at the site, by its schema or its Go type.
func (m *mutator) inventField(s site) (_ tree.Node, exists bool) {
	if s.base.crd != nil {
		if properties := s.schema().Get("properties").Entries(); len(properties) > 0 {
			return m.inventFrom(new(pick(m, properties...))), true
		}
	} else if fields := jsonFields(s.goType()); len(fields) > 0 {
		return m.invent(pick(m, fields...)), true
	}
	return tree.Node{}, false
}
