package generate_test

import (
	"encoding/json"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/trellis/trellis/internal/testkit/ownkind"
	"github.com/trellis/trellis/schemas/generate"
	"github.com/trellis/trellis/schemas/generate/comments"
)

func TestAnyValidatorReadsTheSchemaOfAnOwnKind(t *testing.T) {
	text, err := generate.Schema(&ownkind.Till{}, generate.Options{Comment: comments.FromSource()})
	require.NoError(t, err)
	assert.NotContains(t, string(text), "Gardener")
	schema, err := jsonschema.CompileString("till.json", string(text))
	require.NoError(t, err)
	for document, isValid := range map[string]bool{
		`{workers: 8, mode: safe, coins: [5], rates: {a: 0.5}, timeout: 1s, cache: 1Gi, serial: "7", key: YQ==}`: true,
		`{address: "::1", extra: {a: [b]}, aisles: [{width: 1, aisles: [{}]}], server: {metrics: {port: 1}}}`:    true,
		"workers: 9": false, "mode: slow": false, "coins: [3]": false, "rates: {a: 1}": false, "timeout: 1": false,
		"serial: 7": false, "Runtime: a": false, "aisles: [{depth: 1}]": false, "kind: Other": false,
	} {
		var value any
		require.NoError(t, yaml.Unmarshal([]byte(document), &value))
		assert.Equal(t, isValid, schema.Validate(value) == nil, document)
	}

	var root struct {
		Properties map[string]struct {
			Description string
			Default     any
		}
	}
	require.NoError(t, json.Unmarshal(text, &root))
	assert.Equal(t, "How many serve at once.\n\nPitfall: Each needs a drawer.", root.Properties["workers"].Description)
	assert.EqualValues(t, 2, root.Properties["workers"].Default)
}
