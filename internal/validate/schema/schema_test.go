package schema_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/schema"
	"github.com/trellis/trellis/schemas"
)

func TestEveryEmbeddedSchemaParses(t *testing.T) {
	require.Contains(t, schemas.Kinds(), "SchedulerConfiguration")
	for _, kind := range schemas.Kinds() {
		data, found := schemas.For(kind)
		require.True(t, found, kind)
		_, err := schema.Parse(data)
		assert.NoError(t, err, kind)
	}
	_, found := schemas.For("../schemas")
	assert.False(t, found)
}

func TestKeywordsThatWouldNotBeEnforcedAreRefused(t *testing.T) {
	for _, text := range []string{`{"$ref": "other.json"}`, `{"additionalProperties": {"if": {}}}`} {
		_, err := schema.Parse([]byte(text))
		assert.ErrorContains(t, err, "unknown field", text)
	}
}

func TestSchemasNeitherPruneNorDefault(t *testing.T) {
	s, err := schema.Parse([]byte(`{"required": ["a"], "properties": {
		"a": {"default": 1}, "b": {"type": "string"}, "c": {"additionalProperties": false},
		"d": {"items": {"format": "int32"}}, "e": {"items": {"format": "date-time"}}}}`))
	require.NoError(t, err)
	documents, err := tree.ParseAll([]byte(
		"{b: null, c: {x: 1}, d: [1, 3000000000], e: ['2026-01-31T12:00:00Z', '2026-01-31'], other: 1}"))
	require.NoError(t, err)
	var places []string
	for _, found := range s.Validate(documents[0].Root) {
		places = append(places, found.Rule+" "+found.Path.String())
	}
	assert.Equal(t, []string{
		"schema/type b", "schema/unknown-field c.x", "schema/invalid d[1]", "schema/invalid e[1]", "schema/invalid a",
	}, places)
}
