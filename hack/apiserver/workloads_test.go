package main

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWorkloadRulesAgreeWithTheRecordedVerdicts(t *testing.T) {
	text, err := os.ReadFile("../../testdata/oracle/workloads.jsonl")
	require.NoError(t, err)
	seen := map[outcome]bool{}
	for line := range bytes.Lines(text) {
		var recorded trial
		require.NoError(t, json.Unmarshal(line, &recorded))
		predicted, findings, err := recorded.predict(t.Context())
		require.NoError(t, err)
		assert.True(t, recorded.agreesWith(predicted), "%s: %q for %s", predicted, findings, line)
		seen[predicted] = true
	}
	assert.Subset(t, seen, map[outcome]bool{accepted: true, invalid: true, refused: true, noSurge: true})
}
