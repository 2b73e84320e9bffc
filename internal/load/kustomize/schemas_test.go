package kustomize

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/render/rendertest"
)

func crdFile(plural, property string) string {
	return "-- " + plural + ".yaml --\n" + `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ` + plural + `.example.com
spec:
  group: example.com
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        type: object
        properties:
          size: ` + property + "\n"
}

func TestASchemaThatKustomizeDoesNotSeeComesOutAsIfItHad(t *testing.T) {
	const (
		inside    = "/spec/versions/0/schema/openAPIV3Schema"
		inWidgets = "target: {name: widgets.example.com}"
		retype    = `patch: '[{"op": "replace", "path": "` + inside + `/type", "value": "string"}]'`
	)
	for name, test := range map[string]struct {
		kustomization, files string
		withheld             int
	}{
		"transformers":          {"namePrefix: a-\nnamespace: b\nlabels: [{pairs: {c: d}}]", "", 2},
		"a patch beside it":     {"patches: [{" + inWidgets + ", patch: '- {op: add, path: /spec/scope, value: a}'}]", "", 2},
		"a patch inside one":    {"patches: [{" + inWidgets + ", " + retype + "}]", "", 1},
		"a patch inside all":    {"patches: [{target: {kind: CustomResourceDefinition}, " + retype + "}]", "", 0},
		"a patch for a pattern": {"patches: [{target: {name: 'w.*'}, " + retype + "}]", "", 1},
		"a copy of a version": {
			"patches: [{" + inWidgets + ", patch: '- {op: copy, from: /spec/versions/0, path: /spec/versions/-}'}]", "", 2,
		},
		"a renamed one": {"patches:\n- {" + inWidgets + ", patch: '- {op: replace, path: /metadata/name, value: new}'}\n" +
			"- {target: {name: new}, " + retype + "}", "", 0},
		"a merge": {"patches: [{path: merge.yaml}]", "-- merge.yaml --\napiVersion: apiextensions.k8s.io/v1\n" +
			"kind: CustomResourceDefinition\nmetadata: {name: widgets.example.com}\n" +
			"spec: {versions: [{name: v1, schema: {openAPIV3Schema: {type: null}}}]}\n", 1},
		"a merge with an empty value": {"patches: [{path: merge.yaml}]", "-- merge.yaml --\n" +
			"apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata:\n  name: widgets.example.com\n" +
			"spec:\n  versions:\n  - name: v1\n    subresources:\n", 1},
		"a replacement": {"replacements: [{path: r.yaml}]", "-- r.yaml --\n" +
			"source: {name: gadgets.example.com, fieldPath: spec.versions.0.schema.openAPIV3Schema.type}\n" +
			"targets: [{select: {name: widgets.example.com}, fieldPaths: [spec.group]}]\n", 0},
		"labels with a field of their own": {
			"labels: [{pairs: {c: d}, fields: [{path: spec/versions/schema/openAPIV3Schema/properties}]}]", "", 0,
		},
		"a transformer": {"transformers: [t.yaml]", "-- t.yaml --\napiVersion: builtin\nkind: PrefixTransformer\n" +
			"metadata: {name: t}\nprefix: x\nfieldSpecs: [{path: spec/versions/schema/openAPIV3Schema/type}]\n", 0},
		"a word that kubectl takes for a boolean": {"", crdFile("widgets", "{enum: [on, off]}"), 1},
		"a date":   {"", crdFile("widgets", "{default: 2020-01-01}"), 1},
		"an alias": {"", crdFile("widgets", "{default: &a [1], example: *a}"), 1},
		"numbers":  {"", crdFile("widgets", "{minimum: 0x10, default: 1.50, example: ~}"), 2},
	} {
		t.Run(name, func(t *testing.T) {
			if !strings.HasPrefix(test.files, "-- widgets") {
				test.files += crdFile("widgets", "{type: integer}")
			}
			rendertest.Enter(t, crdFile("gadgets", "{type: string}")+test.files+
				"-- kustomization.yaml --\nresources: [gadgets.yaml, widgets.yaml]\n"+test.kustomization+"\n")
			unit := built(".")
			require.Empty(t, unit.Problems)
			want, err := unmarked(".")
			require.NoError(t, err)
			require.Len(t, unit.Objects, len(want))
			withheld := 0
			for i, object := range unit.Objects {
				assert.JSONEq(t, want[i], string(object.Document.Root.JSON()))
				if object.Document.Text == nil {
					withheld++
				}
			}
			assert.Equal(t, test.withheld, withheld)
		})
	}
}

func TestAWithheldSchemaIsLocatedAndCanBeBuiltAgain(t *testing.T) {
	rendertest.Enter(t, crdFile("widgets", "{type: integer}")+"-- kustomization.yaml --\nresources: [widgets.yaml]\n")
	first := built(".")
	again := rendertest.Render(t.Context(), Build{Objects: first.Objects}, render.Target{})
	require.Len(t, again.Objects, 1)
	assert.JSONEq(t, string(first.Objects[0].Document.Root.JSON()), string(again.Objects[0].Document.Root.JSON()))
	const field = "spec.versions[0].schema.openAPIV3Schema.properties.size.type"
	assert.Equal(t, "widgets.yaml:13", rendertest.PlaceOf(again.Objects[0], field))
}
