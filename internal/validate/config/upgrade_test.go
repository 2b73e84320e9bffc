package config

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/internal/core/tree"
)

func treeOf(t *testing.T, text string) *tree.Node {
	t.Helper()
	docs, err := tree.ParseAll([]byte(text))
	require.NoError(t, err)
	return docs[0].Root
}

func TestOnlyUnwrittenGatesFlip(t *testing.T) {
	gates := []component.Gate{
		{Name: "Flips", Last: 149, OnFrom: 125},
		{Name: "Written", Last: 149, OnFrom: 125},
		{Name: "AlreadyOn", Last: 149, OnFrom: 120},
		{Name: "StillOff", Last: 149, OnFrom: 131},
		{Name: "Dropped", Last: 125},
		{Name: "ComesAndGoes", First: 121, Last: 128, OnFrom: 123},
	}
	findings := flippedGates(treeOf(t, "featureGates: {Written: false}"), gates, 120, 130)
	require.Len(t, findings, 2)
	assert.Equal(t, "the default of featureGates.Flips changes from false to true", findings[0].Message)
	assert.Empty(t, findings[0].Help)
	assert.Equal(t, "featureGates.ComesAndGoes", findings[1].Path.String())
	assert.Contains(t, findings[1].Help, "can no longer be turned off")
}

func TestDerivedDefaultIsHidden(t *testing.T) {
	written := "{apiVersion: scheduler.config.gardener.cloud/v1alpha1, kind: SchedulerConfiguration, token: hunter22}"
	comparison := defaultsComparison{written: treeOf(t, written), from: 120, to: 130}
	comparison.visit(nil, treeOf(t, "{name: hunter22-old}"), treeOf(t, "{name: fixed}"))
	require.Len(t, comparison.findings, 1)
	assert.Equal(t, `the default of name changes from <hidden> to "fixed"`, comparison.findings[0].Message)
}
