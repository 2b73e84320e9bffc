package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/tree"
)

func TestChangesFollowTheSeedAndLeaveTheirBaseAlone(t *testing.T) {
	bases, err := readObjects(validManifests)
	require.NoError(t, err)
	run := func(seed uint64) (texts []string) {
		for _, change := range newMutator(bases, seed).changes(300) {
			changed := change.apply()
			require.False(t, tree.Equal(changed, change.base.root), change.String())
			texts = append(texts, string(changed.JSON()))
		}
		return texts
	}
	first := run(1)
	assert.Len(t, first, 300)
	assert.NotEqual(t, first, run(2))
	assert.Equal(t, first, run(1))
}
