package kustomize

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"
)

// anyNode has tags and styles that do not fit their values, as patches and replacements leave them.
func anyNode(r *rand.Rand, depth int) *kyaml.Node {
	pieces := []string{
		"a", "b", "0", "7", "-", "true", "null", "yes", "~", "<<", ".", " ", "\n", "\t", "\r", ": ", "#", "é", "\u2028",
		"\u0085", "\ufeff", "\x00", "'", `"`, "&", "2027-01-04", "0x1f", strings.Repeat("word ", 30),
	}
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	if depth == 0 {
		node := &kyaml.Node{Kind: kyaml.ScalarNode, Tag: pick("", "", "!!str", "!!str", "!!str", "!!int", "!!bool", "!!null")}
		styles := []kyaml.Style{
			0, 0, 0, kyaml.DoubleQuotedStyle, kyaml.SingleQuotedStyle, kyaml.LiteralStyle, kyaml.FoldedStyle,
		}
		node.Style = styles[r.IntN(len(styles))]
		for range r.IntN(2) + r.IntN(2)*r.IntN(4) {
			node.Value += pick(pieces...)
		}
		return node
	}
	node := &kyaml.Node{Kind: kyaml.SequenceNode, Style: kyaml.FlowStyle * kyaml.Style(r.IntN(2))}
	if depth == 3 || r.IntN(2) == 0 {
		node.Kind = kyaml.MappingNode
	}
	for range 1 + r.IntN(2) {
		if node.Kind == kyaml.MappingNode {
			node.Content = append(node.Content, anyNode(r, 0))
		}
		node.Content = append(node.Content, anyNode(r, r.IntN(depth)))
	}
	return node
}

func TestABuiltObjectIsWhatKustomizeWrites(t *testing.T) {
	r, spared := rand.New(rand.NewPCG(1, 0)), 0
	for range 50_000 {
		built := kyaml.NewRNode(anyNode(r, 3))
		if got, isPlain := appendPlain(nil, built.YNode()); isPlain {
			want, err := built.MarshalJSON()
			require.NoError(t, err, "%s", got)
			require.Equal(t, string(want), string(got))
			spared++
		}
	}
	assert.Greater(t, spared, 500)
}
