package edit_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/kustomize/kyaml/kio"

	"github.com/trellis/trellis/internal/core/edit"
	"github.com/trellis/trellis/internal/core/tree"
)

// asKustomize and asKubectl return the documents of a stream as each tool reads them.
func asKustomize(t require.TestingT, stream string) (documents []any) {
	nodes, err := (&kio.ByteReader{Reader: strings.NewReader(stream), OmitReaderAnnotations: true}).Read()
	require.NoError(t, err, stream)
	for _, node := range nodes {
		var value any
		require.NoError(t, node.YNode().Decode(&value), stream)
		text, err := json.Marshal(value)
		require.NoError(t, err, stream)
		documents = append(documents, meaning(t, text))
	}
	return documents
}

func asKubectl(t require.TestingT, stream string) (documents []any) {
	for doc, err := range tree.Split(strings.NewReader(stream)) {
		require.NoError(t, err)
		documents = append(documents, meaning(t, doc.Text))
	}
	return documents
}

// requireSameForBothReaders applies the edits to the only document, and compares each reader's result with the model's.
func requireSameForBothReaders(t *testing.T, source, edits string) {
	one := change(0, edits)
	result := applied(t, source, one)
	for _, read := range []func(require.TestingT, string) []any{asKubectl, asKustomize} {
		want := read(t, source)
		for _, e := range one.Edits {
			if len(e.Path) == 0 {
				want = append(want, meaning(t, e.Value.JSON()))
			} else {
				want[0] = edited(t, want[0], e.Path, e)
			}
		}
		require.ElementsMatch(t, want, read(t, result), "%q became %q by %s", source, result, edits)
	}
}

func TestTheLastBlockScalarKeepsItsValueForBothReaders(t *testing.T) {
	const newDocument = `add-document  {"k":1}`
	layouts := map[string][]string{
		"top: 1\nlist:\n- name: a\n  last: %s": {
			"set new 1", "set list[0].new.k 1", "set new 1; set list[0].new 2; " + newDocument,
			"remove list[0].name; set list[0].new 1", "remove list[0].last; set list[0].new 1", "remove list",
			"set list[0].last 1; set new 2; " + newDocument, `rename list[0].last "other"`, "set top 2",
		},
		"list:\n- last: %s":                {"set list[0].new.k 1", "set new 1; " + newDocument},
		"---\nmap:\n  # why\n  last: %s":   {"set map.new 1", newDocument + `; add-document  {"k":2}`},
		"map:\n  last: %s\nremovable: 1":   {"remove removable", "set map.new 1", newDocument},
		"map:\n  last: %s\n# final remark": {"set map.new 1", newDocument},
	}
	bodies := []string{"", "\n    a", "\n    a\n    b", "\n    a\n", "\n    a\n\n", "\n    a\n  ", "\n    a\n      "}
	for layout, allEdits := range layouts {
		for _, header := range strings.Fields("| |+ |- > >+ >- |2 >+2") {
			for _, body := range bodies {
				for _, edits := range allEdits {
					source := fmt.Sprintf(layout, header+body)
					requireSameForBothReaders(t, source, edits)
					requireSameForBothReaders(t, strings.ReplaceAll(source, "\n", "\r\n"), edits)
				}
			}
		}
	}
}

func TestAdditionsGoAboveAnOpenEnd(t *testing.T) {
	for _, c := range []struct{ source, edits, want string }{
		{"a: 1\n# why\nb: |\n  x", "set c 2", "a: 1\nc: 2\n# why\nb: |\n  x"},
		{"a:\n  # why\n  b: |\n    x", "set a.c 2", "a:\n  c: 2\n  # why\n  b: |\n    x"},
		{"a:\n- b: >\n    x", "set a[0].c 2", "a:\n- c: 2\n  b: >\n    x"},
		{"# why\na: |\n  x", `add-document  {"k":1}`, "k: 1\n---\n# why\na: |\n  x"},
		{"a: |-\n  x", "set b 2", "a: |-\n  x\nb: 2"},
	} {
		assert.Equal(t, c.want, applied(t, c.source, change(0, c.edits)))
	}
	assert.Equal(t, "a: 1\n---\nk: 1\n---\nb: |\n  x",
		applied(t, "a: 1\n---\nb: |\n  x", change(1, `add-document  {"k":1}`)))
}

func TestNoItemIsAppendedAfterAnOpenEnd(t *testing.T) {
	result, declined, err := edit.Apply([]byte("args:\n- |\n  x"), changes("append args 1", "set other 2"))
	require.NoError(t, err)
	assert.Equal(t, "other: 2\nargs:\n- |\n  x", string(result))
	require.Len(t, declined, 1)
	assert.Equal(t, 0, declined[0].Change)
	assert.Contains(t, declined[0].Reason, "no final line break")
}
