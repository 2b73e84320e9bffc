package apply

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/tree"
)

func TestAnnotationBytesAreThoseOfTheJSON(t *testing.T) {
	annotations := map[string]string{"a": "b<c"}
	object := map[string]any{
		"metadata": map[string]any{"annotations": annotations},
		"data":     []any{"\"q\" \\ \n\t\x01 <&> é", 1, 2.5, true, nil, []any{}, map[string]any{"k\n": ""}},
	}
	text, err := json.Marshal(object)
	require.NoError(t, err)
	for range 2 {
		root, err := tree.From(object)
		require.NoError(t, err)
		assert.Equal(t, len(text)+len(lastApplied)+len("ab<c"), AnnotationBytes(root))
		annotations[lastApplied] = string(text)
	}
}
