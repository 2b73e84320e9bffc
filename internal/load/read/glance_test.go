package read_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/trellis/trellis/internal/load/read"
)

func TestGlanceSaysOnlyWhatItIsSureOf(t *testing.T) {
	for text, want := range map[string][2]string{
		"kind: Pod\nmetadata:\n  name: a\n  namespace: shop\n":              {"Pod", "shop"},
		"metadata:\r\n\r\n    namespace: 'shop'\r\nkind: \"Pod\"\r\n":       {"Pod", "shop"},
		"kind: Pod\nmetadata:\n  labels:\n    namespace: label\n":           {"Pod", ""},
		"kind: Pod\nmetadata:\n  name: a\nspec:\n  namespace: other\n":      {"Pod", ""},
		"kind: Pod\nmetadata: {namespace: shop}\n":                          {"Pod", ""},
		"kind: Pod\nmetadata:\n  namespace: *shared\n":                      {"Pod", ""},
		"kind: Pod\nmetadata:\n  namespace: null\n":                         {"Pod", ""},
		"kind: Pod # a note\n":                                              {"", ""},
		"kind:\n  Pod\n":                                                    {"", ""},
		`{"kind": "Pod"}`:                                                   {"", ""},
		"spec:\n  kind: Inner\nkind: Outer\nmetadata:\n  namespace: shop\n": {"Outer", "shop"},
	} {
		kind, namespace := read.Glance([]byte(text))
		assert.Equal(t, want, [2]string{kind, namespace}, text)
	}
}
