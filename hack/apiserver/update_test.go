package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/update"
)

// The verdicts are those of kube-apiserver 1.34.3, as -updates -record writes them.
func TestUpdatesAreJudgedAsByTheAPIServer(t *testing.T) {
	const minor = 34
	objects, err := readObjects(updateManifests)
	require.NoError(t, err)
	_, crds := withDefinitions(objects, minor)
	require.Len(t, crds, 1)
	text, err := os.ReadFile("updates/verdicts.jsonl")
	require.NoError(t, err)
	counts := map[bool]int{}
	for line := range strings.Lines(string(text)) {
		documents, err := tree.ParseAll([]byte(line))
		require.NoError(t, err)
		before := sample{root: documents[0].Root.Get("before"), crd: crds[0]}
		for _, edit := range documents[0].Root.Get("changes").Items() {
			after := withValue(before.root, tree.ParsePath(edit.Get("path").Str()), edit.Get("value"))
			findings := update.Refusals(before.root, after, minor)
			if after.Get("kind").Str() == "Database" {
				findings = customFindings(before, after, minor)
			}
			isRefused := edit.Get("refused").True()
			counts[isRefused]++
			assert.Equal(t, isRefused, slices.ContainsFunc(findings, isError), "%s: %s: %v", before, edit.JSON(), findings)
		}
	}
	assert.Greater(t, counts[true], 100)
	assert.Greater(t, counts[false], 100)
}
