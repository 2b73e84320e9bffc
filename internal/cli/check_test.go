package cli

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/check"
)

func TestVerboseGivesEachThingOneLine(t *testing.T) {
	var out strings.Builder
	listPassedOver(&out, &check.Result{
		Skipped: []check.Skipped{{Where: "a.yaml:1", Reason: "no object"}, {Where: "out", Reason: "by git", Ignored: true}},
		Unchecked: []check.Unchecked{
			{File: "prod", Cause: "a\n::error::b"},
			{File: "\x1b[2J.yaml", Line: 4, Cause: "no CRD"},
		},
	})
	assert.Equal(t, `skipped a.yaml:1: no object
ignored out: by git
unchecked prod: a\n::error::b
unchecked \x1b[2J.yaml:4: no CRD
`, out.String())
}

func TestCoverageOutlastsANewBaseline(t *testing.T) {
	const manifest = "{apiVersion: v1, kind: ConfigMap, metadata: {name: cart}, data: {port: 80}}"
	result, err := check.Run(t.Context(), check.Bytes("cart.yaml", []byte(manifest)), check.Options{})
	require.NoError(t, err)
	result.Findings = append(result.Findings, check.Finding{Rule: "coverage/unrendered", Severity: check.Warning})
	for _, target := range []string{filepath.Join(t.TempDir(), "baseline.yaml"), check.Stdin} {
		var stdout, stderr strings.Builder
		process := &Process{Stdout: &stdout, Stderr: &stderr, Getenv: func(string) string { return "" }}
		f := checkFlags{shared: shared{Process: process}, writeBaseline: target}
		left, err := f.accept(result)
		require.NoError(t, err)
		assert.True(t, left.Fails(check.Warning))
		assert.False(t, left.Fails(check.Error))

		require.NoError(t, f.report(left, "text", ""))
		assert.Equal(t, target != check.Stdin, strings.Contains(stdout.String(), "coverage/unrendered"))
		assert.Equal(t, target == check.Stdin, strings.Contains(stderr.String(), "coverage/unrendered"))
	}
}
