package helm

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/load/render/rendertest"
)

func TestValuesSchema(t *testing.T) {
	needHelm(t)
	const chart = chartYAML + `-- values.yaml --
replicas: 1
image:
  tag: latest
-- templates/a.yaml --
{apiVersion: v1, kind: ConfigMap, metadata: {name: {{ .Chart.Name }} }}
-- values.schema.json --
{"$schema": "http://json-schema.org/draft-07/schema#", "additionalProperties": false,
 "definitions": {"port": {"type": "object", "additionalProperties": false, "required": ["number"],
   "properties": {"number": {"maximum": 9}}}},
 "properties": {
  "replicas": {"type": "integer"},
  "image": {"required": ["tag"], "properties": {"pull": {"enum": ["Always", "Never"]}}},
  "a/b c": {"pattern": "^x"},
  "gone": false,
  "ports": {"items": {"anyOf": [{"type": "integer"}, {"$ref": "#/definitions/port"}]}}}}
-- v.yaml --
# Values.
`
	for values, want := range map[string]string{
		"replicas: 2":             "",
		"replicas: null":          "",
		"replicaz: 2":             `v.yaml:2 schema/unknown-field: unknown field "replicaz"; did you mean "replicas"?`,
		"gone: 2":                 `v.yaml:2 schema/unknown-field: unknown field "gone"`,
		"replicas: hunter2":       "v.yaml:2 schema/type: replicas must be an integer, not a string",
		"image:\n  pull: hunter2": "v.yaml:3 schema/invalid: image.pull must be one of Always, Never",
		"image:\n  tag: null":     "v.yaml:3 schema/invalid: image.tag is required",
		"a/b c: hunter2":          "v.yaml:2 schema/invalid: [a/b c] must match ^x",
		"ports:\n- 1\n- hunter2":  "v.yaml:4 schema/type: ports[1] must be an integer or a map, not a string",
		"ports:\n- number: 77":    "v.yaml:3 schema/invalid: ports[0].number must be at most 9",
		"ports:\n- {}":            "v.yaml:3 schema/invalid: ports[0].number is required",
		"ports:\n- numbr: 1":      `v.yaml:3 schema/unknown-field: unknown field "numbr"; did you mean "number"?`,
	} {
		t.Run(values, func(t *testing.T) {
			rendertest.Enter(t, chart+values+"\n")
			unit := rendered(t.Context(), ".", "v.yaml")
			assert.Equal(t, want, strings.Join(problemsOf(unit), "\n"))
			require.Equal(t, []string{"app"}, namesOf(unit))
			assert.Equal(t, want != "", unit.Objects[0].Unfinished)
			for _, problem := range unit.Problems {
				assert.NotNil(t, problem.Document)
			}
			refusal := exec.CommandContext(t.Context(), "helm", "template", ".", "--values=v.yaml").Run()
			assert.Equal(t, want != "", refusal != nil, "helm's own verdict")
		})
	}
}

func TestSchemasOfSubcharts(t *testing.T) {
	needHelm(t)
	rendertest.Enter(t, chartYAML+`dependencies:
- {name: db, version: 1.0.0, alias: used}
- {name: db, version: 1.0.0, alias: unused, condition: unused.enabled}
-- values.yaml --
global:
  zone: 1
used:
  size: big
unused: {enabled: false, size: big}
`)
	rendertest.Pack(t, "charts/db-1.0.0.tgz", subchart("db", "db")+`-- db/values.yaml --
user: me
-- db/values.schema.json --
{"required": ["user"],
 "properties": {"size": {"type": "integer"}, "global": {"properties": {"zone": {"type": "string"}}}}}
`)
	unit := rendered(t.Context(), ".")
	assert.Equal(t, []string{
		"values.yaml:2 schema/type: used.global.zone must be a string, not an integer",
		"values.yaml:4 schema/type: used.size must be an integer, not a string",
	}, problemsOf(unit))
	assert.Equal(t, "global.zone", unit.Problems[0].Path.String())
}

func TestSchemaReportsNothingThatRestsOnTheUnknown(t *testing.T) {
	needHelm(t)
	rendertest.Enter(t, chartYAML+`dependencies: [{name: db, version: 1.0.0}]
-- values.yaml --
{a: 1, b: 1, c: 1, d: {x: 1}, own: 1, db: {size: 1}}
-- other.json --
false
-- values.schema.json --
{"properties": {
  "a": {"$ref": "other.json"},
  "b": {"not": {"$ref": "other.json#/x"}},
  "c": {"oneOf": [{"$ref": "#/properties/a"}, {"type": "integer"}]},
  "d": {"$ref": "other.json", "unevaluatedProperties": false},
  "db": {"required": ["user"]},
  "own": {"type": "string"}}}
`)
	unit := rendered(t.Context(), ".")
	assert.Equal(t, []string{"values.yaml:1 schema/type: own must be a string, not an integer"}, problemsOf(unit)[1:])
	assert.Equal(t, []string{"values.schema.json: the values schema refers to other files, which are never loaded"},
		uncheckedOf(unit))
}
