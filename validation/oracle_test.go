package validation_test

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/defaulting"
	"github.com/trellis/trellis/internal/testkit"
	"github.com/trellis/trellis/validation"
)

func TestDefaultsAndErrorsAreGardeners(t *testing.T) {
	for file, cases := range testkit.ConfigurationOracles() {
		data, err := os.ReadFile("../testdata/oracle/" + file)
		require.NoError(t, err)
		require.Equal(t, cases, bytes.Count(data, []byte("\n")))
		for line := range bytes.Lines(data) {
			var oracle struct {
				Name, Input    string
				Defaulted      json.RawMessage
				UpstreamErrors []string
			}
			require.NoError(t, json.Unmarshal(line, &oracle))
			config, err := defaulting.Decode([]byte(oracle.Input))
			require.NoError(t, err, oracle.Name)
			defaulted, err := json.Marshal(config)
			require.NoError(t, err)
			assert.JSONEq(t, string(oracle.Defaulted), string(defaulted), oracle.Name)

			paths := []string{}
			for _, err := range validation.Validate(config) {
				paths = append(paths, testkit.GardenerPath(err.Field))
			}
			assert.Equal(t, oracle.UpstreamErrors, paths, oracle.Name)
		}
	}
}
