package tree_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/tree"
)

// outline lists the values of a tree, since an empty list of children may be nil or not.
func outline(node *tree.Node) (all []tree.Node) {
	if node == nil {
		return nil
	}
	all = append(all, *node)
	all[0].Children = make([]tree.Node, len(node.Children))
	for i := range node.Children {
		all = append(all, outline(&node.Children[i])...)
	}
	return all
}

func TestARepeatedDocumentIsReadAsIfItWereNew(t *testing.T) {
	for _, text := range []string{
		"---\na:\n- |\n  text\n- {b: 'c', d: [], e: ~}\n", "a: yes\n", `{"a": [1, {}]}`,
		"a: 1\r\nb: \"x\u2028y\"\r\nc: 2\r\n",
		"a: 1\na: 2\n", "a: &x [1]\nb: *x\n", "a: 'b\n", "# nothing\n",
	} {
		var repeats tree.Repeats
		for _, line := range []int32{7, 300, 1, 9000} {
			want := tree.Document{Text: []byte(text), Line: line}
			got := want
			require.Equal(t, want.Parse(), repeats.Parse(&got), text)
			assert.Equal(t, outline(want.Root), outline(got.Root), text)
			want.Root, got.Root = nil, nil
			assert.Equal(t, want, got, text)
		}
	}
}

func TestARepeatedDocumentIsNotParsedAgain(t *testing.T) {
	text := []byte(strings.Repeat("- {name: a}\n", 100))
	var repeats tree.Repeats
	read := func() { require.NoError(t, repeats.Parse(&tree.Document{Text: text, Line: 1})) }
	read()
	read()
	assert.Less(t, testing.AllocsPerRun(5, read), 10.0)
}
