package linediff_test

import (
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/trellis/trellis/internal/fleet"
	"github.com/trellis/trellis/internal/output/linediff"
	_ "github.com/trellis/trellis/internal/testkit" // Seeds the property test.
)

func TestThousandsOfInsertionsRemoveNothing(t *testing.T) {
	before := fleet.Stream(2000)
	after := strings.ReplaceAll(before, "        ports:\n",
		"        securityContext:\n          runAsNonRoot: true\n        ports:\n")
	edits := linediff.Edits(before, after)
	require.Len(t, edits, 2000)
	for _, edit := range edits {
		require.Equal(t, edit.Start, edit.End)
	}
}

func TestEditsLeadFromOneTextToTheOther(t *testing.T) {
	texts := rapid.StringMatching(`([a-h]\n){0,12}[a-c]?`)
	rapid.Check(t, func(t *rapid.T) {
		before, after := texts.Draw(t, "before"), texts.Draw(t, "after")
		result, err := udiff.Apply(before, linediff.Edits(before, after))
		require.NoError(t, err)
		require.Equal(t, after, result)
	})
}
