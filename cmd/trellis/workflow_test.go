package main

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestManualWorkflowsPassActionlint(t *testing.T) {
	if _, err := exec.LookPath("actionlint"); err != nil {
		t.Skip("needs actionlint")
	}
	workflows := 0
	for name, text := range pages(t) {
		for _, block := range fencedBlock.FindAllStringSubmatch(text, -1) {
			if !strings.HasPrefix(block[2], "# .github/workflows/") {
				continue
			}
			workflows++
			lint := exec.CommandContext(t.Context(), "actionlint", "-")
			lint.Stdin = strings.NewReader(block[2])
			output, err := lint.CombinedOutput()
			assert.NoError(t, err, "%s: %s", name, output)
		}
	}
	require.Positive(t, workflows)
}
