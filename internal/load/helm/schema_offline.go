package helm

import (
	"maps"
	"slices"
	"strings"
)

// dropOutsideReferences edits a schema so that it needs no other file, and refuses nothing that it might allow with
// them. It reports whether there were any.
func dropOutsideReferences(document any) bool {
	root, _ := document.(map[string]any)
	all := subschemas(root)
	// Before 2019, a reference makes its neighbours void.
	draft, _ := root["$schema"].(string)
	standsAlone := strings.Contains(draft, "/draft-0")
	known := map[string]bool{"": true}
	for _, schema := range all {
		if id, isText := schema["$id"].(string); isText {
			known[strings.TrimSuffix(id, "#")] = true
		}
	}
	outside := slices.DeleteFunc(slices.Clone(all), func(schema map[string]any) bool {
		reference, _ := schema["$ref"].(string)
		file, _, _ := strings.Cut(reference, "#")
		return known[file]
	})
	if len(outside) == 0 {
		return false
	}
	for _, schema := range all {
		dropNegations(schema)
	}
	for _, schema := range outside {
		maps.DeleteFunc(schema, func(keyword string, _ any) bool {
			return keyword == "$ref" ||
				standsAlone && !slices.Contains([]string{"$schema", "$id", "definitions", "$defs"}, keyword)
		})
	}
	return true
}

// dropNegations removes the keywords by which a reference that allows more would make the schema allow less.
func dropNegations(schema map[string]any) {
	refers := func(value any) bool {
		return slices.ContainsFunc(subschemas(value), func(inner map[string]any) bool { return inner["$ref"] != nil })
	}
	for _, keyword := range []string{"unevaluatedProperties", "unevaluatedItems"} {
		if schema[keyword] != nil && refers(schema) {
			delete(schema, keyword)
		}
	}
	for keyword, restsOn := range map[string]string{"not": "not", "if": "if", "maxContains": "contains"} {
		if refers(schema[restsOn]) {
			delete(schema, keyword)
		}
	}
	if refers(schema["oneOf"]) {
		if schema["anyOf"] == nil {
			schema["anyOf"] = schema["oneOf"]
		}
		delete(schema, "oneOf")
	}
}

// subschemas lists a schema, or each of a list, and all schemas inside, the outer ones first.
func subschemas(value any) []map[string]any {
	var all []map[string]any
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			all = append(all, subschemas(item)...)
		}
	case map[string]any:
		all = append(all, value)
		for keyword, inner := range value {
			switch keyword {
			case "const", "default", "enum", "examples":
			case "properties", "patternProperties", "definitions", "$defs", "dependencies", "dependentSchemas":
				named, _ := inner.(map[string]any)
				all = append(all, subschemas(slices.Collect(maps.Values(named)))...)
			default:
				all = append(all, subschemas(inner)...)
			}
		}
	}
	return all
}
