package guess_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/decode"
	"github.com/trellis/trellis/internal/validate/schema"
)

type probe struct {
	Timeout int `json:"timeout"`
}

type settings struct {
	Replicas   int    `json:"replicas"`
	SecretName string `json:"secretName"`
	Liveness   probe  `json:"liveness"`
	Readiness  probe  `json:"readiness"`
}

const (
	probeSchema = `{"type": "object", "additionalProperties": false, "properties": {"timeout": {"type": "integer"}}}`

	settingsSchema = `{"type": "object", "additionalProperties": false, "properties": {
		"replicas": {"type": "integer"}, "secretName": {"type": "string"},
		"liveness": ` + probeSchema + `, "readiness": ` + probeSchema + `}}`
)

// findings reads the text into the Go type, and requires that the schema has the same to say.
func findings(t *testing.T, text string) []finding.Finding {
	t.Helper()
	documents, err := tree.ParseAll([]byte(text))
	require.NoError(t, err)
	parsed, err := schema.Parse([]byte(settingsSchema))
	require.NoError(t, err)
	found := decode.Into(documents[0].Root, new(settings))
	require.Equal(t, found, parsed.Validate(documents[0].Root), text)
	return found
}

func TestGoTypesAndSchemasGiveTheSameHelp(t *testing.T) {
	for text, help := range map[string]string{
		"replica: 1":                "rename it to replicas",
		"name: a":                   "rename it to secretName",
		"liveness: {replicas: 1}":   "move it to the top level",
		"liveness: {replicas: [1]}": "",
		"colour: red":               "",
		"{timeout: 1, liveness: {}, readiness: {}}":           "move it to a section such as liveness",
		"{timeout: 1, liveness: {timeout: 2}, readiness: {}}": "move it under readiness",
	} {
		found := findings(t, text)
		require.Len(t, found, 1, text)
		assert.Equal(t, help, found[0].Help, text)
	}
}

func TestOnlyOneKeyIsRenamedToAName(t *testing.T) {
	found := findings(t, "{replica: 1, Replicas: 2}")
	require.Len(t, found, 2)
	assert.Equal(t, []finding.Edit{finding.RenameKey(tree.Keys("replica"), "replicas")}, found[0].Edits)
	assert.Empty(t, found[1].Edits)
}

func TestGuessingStopsAndReportingGoesOn(t *testing.T) {
	var text strings.Builder
	for i := range 101 {
		fmt.Fprintf(&text, "replicas%d: 1\n", i)
	}
	found := findings(t, text.String())
	require.Len(t, found, 101)
	assert.Equal(t, "rename it to replicas", found[99].Help)
	assert.Empty(t, found[100].Help)
}
