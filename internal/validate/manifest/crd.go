package manifest

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/internal/core/tree"
	constraints "github.com/trellis/trellis/validation/manifest"
)

// schemaWalk checks that a CRD's schemas are structural.
// It reads the tree, because they are too big to be worth decoding.
type schemaWalk struct {
	path     tree.Path
	problems []constraints.Problem
}

func schemaProblems(crd *tree.Node) []constraints.Problem {
	var w schemaWalk
	versions := crd.Get("spec", "versions").Items()
	for i := range versions {
		w.path = tree.Keys("spec", "versions").Item(i).Child("schema")
		w.visit(versions[i].Get("schema", "openAPIV3Schema"), true)
	}
	return w.problems
}

// fail reports a keyword of the current schema. restsOn names the other keywords that make it wrong.
func (w *schemaWalk) fail(key, detail string, restsOn ...string) {
	err := &field.Error{Type: field.ErrorTypeInvalid, Field: w.path.Child(key).String(), Detail: detail}
	w.problems = append(w.problems, constraints.Problem{Err: err, RestsOn: restsOn})
}

func (w *schemaWalk) visit(schema *tree.Node, isRoot bool) {
	if !schema.Is(tree.Map) {
		return
	}
	w.path = append(w.path, tree.Step{Key: schema.Key, Index: -1})
	w.checkType(schema, isRoot)
	properties := schema.Get("properties").Entries()
	others := schema.Get("additionalProperties")
	if len(properties) > 0 && others.IsSet() && !others.True() {
		w.fail("additionalProperties", "may only be true beside properties", "properties")
	}
	for i := range schema.Children {
		w.checkKeyword(&schema.Children[i])
	}
	w.visit(schema.Get("items"), false)
	w.visit(others, false)
	w.path = append(w.path, tree.Step{Key: "properties", Index: -1})
	for i := range properties {
		if properties[i].Kind == tree.Null {
			w.fail(properties[i].Key, "needs a type")
		}
		w.visit(&properties[i], false)
	}
	w.path = w.path[:len(w.path)-2]
}

func (w *schemaWalk) checkKeyword(keyword *tree.Node) {
	switch keyword.Key {
	case "uniqueItems":
		if keyword.True() {
			w.fail(keyword.Key, "may not be true; use x-kubernetes-list-type: set")
		}
	case "x-kubernetes-preserve-unknown-fields":
		if keyword.Is(tree.Bool) && !keyword.True() {
			w.fail(keyword.Key, "must be true or left out")
		}
	case "$ref", "id", "definitions", "dependencies", "patternProperties":
		if keyword.Text != "" || len(keyword.Children) > 0 {
			w.fail(keyword.Key, "may not be used in a CRD")
		}
	}
}

func (w *schemaWalk) checkType(schema *tree.Node, isRoot bool) {
	switch kind := schema.Get("type").Str(); {
	case kind == "":
		if !schema.Get("x-kubernetes-int-or-string").True() && !schema.Get("x-kubernetes-preserve-unknown-fields").True() &&
			!schema.Get("$ref").IsSet() {
			w.fail("type", "is required unless x-kubernetes-int-or-string or x-kubernetes-preserve-unknown-fields is true")
		}
	case kind == "object":
	case isRoot:
		w.fail("type", "must be object at the root of a schema")
	case kind == "array":
		if !schema.Get("items").Is(tree.Map) {
			w.fail("items", "must be one schema when type is array", "type")
		}
	case kind != "string" && kind != "integer" && kind != "number" && kind != "boolean":
		w.fail("type", "must be object, array, string, integer, number or boolean")
	}
}
