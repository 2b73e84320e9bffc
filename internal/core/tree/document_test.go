package tree_test

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/fleet"
)

func parse(t *testing.T, stream string) []*tree.Document {
	t.Helper()
	docs, err := tree.ParseAll([]byte(stream))
	require.NoError(t, err)
	return docs
}

func failure(t *testing.T, stream string) *tree.Error {
	t.Helper()
	_, err := tree.ParseAll([]byte(stream))
	var failed *tree.Error
	require.ErrorAs(t, err, &failed)
	return failed
}

func TestPositionsAreTheSameHoweverTheFileIsSaved(t *testing.T) {
	const clean = "first: 1\n---\n# note\nlist:\n- é: {deep: 1}\n"
	saved := map[string]string{
		"clean": clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "UTF-8 mark": "\ufeff" + clean,
	}
	for name, order := range map[string]unicode.Endianness{
		"UTF-16LE": unicode.LittleEndian, "UTF-16BE": unicode.BigEndian,
	} {
		encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
		require.NoError(t, err)
		saved[name] = encoded
	}
	for name, stream := range saved {
		docs := parse(t, stream)
		require.Len(t, docs, 2, name)
		assert.Equal(t, tree.Position{Line: 1, Column: 1}, docs[0].Root.Get("first").KeyPos, name)
		assert.Equal(t, tree.Position{Line: 5, Column: 7}, docs[1].Root.At(tree.ParsePath("list[0].é.deep")).KeyPos, name)
	}
}

func TestJSONStreams(t *testing.T) {
	docs := parse(t, "{\n\t\"é\": \"\\ud83d\\ude00\", \"n\": [1.0, 2.5]\n}\n{\"a\": 1, \"a\": null}\n")
	require.Len(t, docs, 2)
	assert.JSONEq(t, `{"é": "😀", "n": [1, 2.5]}`, string(docs[0].Root.JSON()))
	assert.Equal(t, tree.Position{Line: 2, Column: 23}, docs[0].Root.Get("n").KeyPos)
	assert.True(t, docs[0].Root.Get("n").Items()[0].Is(tree.Int))
	require.Len(t, docs[1].Flaws, 1)
	assert.Equal(t, tree.Position{Line: 4, Column: 10}, docs[1].Flaws[0].Pos)
}

func TestEveryDuplicateKeyIsAFlawButAnOverriddenMergeIsNot(t *testing.T) {
	var many strings.Builder
	for _, key := range "abcdefghijklmopqrstuvw" {
		many.WriteString(string(key) + ": 1\n")
	}
	doc := parse(t, many.String()+"base: &base {x: 1}\nuser: {<<: *base, x: 2, z: 1, z: 2}\nb: 2\n")[0]
	var paths []string
	for _, flaw := range doc.Flaws {
		paths = append(paths, flaw.Path.String())
	}
	assert.Equal(t, []string{"user.z", "b"}, paths)
	assert.Equal(t, "2", doc.Root.Get("b").Text)
}

func TestSharedMarksOnlyTextWithSeveralUsers(t *testing.T) {
	root := parse(t, "used: &a {x: 1}\nunused: &b {x: 1}\nalias: *a\nmerging: {<<: *a, own: 1}\n")[0].Root
	for path, shared := range map[string]bool{
		"used": true, "unused": false, "alias": true, "merging": false, "merging.x": true, "merging.own": false,
	} {
		assert.Equal(t, shared, root.At(tree.ParsePath(path)).Shared, path)
	}
}

func TestErrorsPointAtTheLineToMendAndHoldNoValue(t *testing.T) {
	for stream, line := range map[string]int32{
		"a: 1\n---\nb:\n  c: 1\n    d: hunter2\n": 5,
		"a: 1\nb: \"hunter2\nc: 1\n":              2,
		"a: 1\nhunter2\nc: 1\n":                   2,
		"a: 1\npassword: *hunter2\n":              2,
		"a: 1\nb: hunter2\xe9\n":                  2,
		"a: 1\n...\nb: hunter2\n":                 2,
	} {
		failed := failure(t, stream)
		assert.Equal(t, line, failed.Pos.Line, stream)
		assert.NotContains(t, failed.Message, "hunter2")
		assert.False(t, failed.Limit)
	}
}

func TestErrorsNameEverydayCauses(t *testing.T) {
	for stream, cause := range map[string]string{
		"a:\n\tb: 1\n": "a tab", "a: 1\nb:\u00a02\nc: 3\n": "no-break space", "a: caf\xe9\n": "UTF-8",
		"a:\n{{- range .b }}\n  c: 1\n": "a template",
	} {
		assert.Contains(t, failure(t, stream).Message, cause)
	}
}

func TestOnlyALineFeedEndsALine(t *testing.T) {
	for _, odd := range []string{"\r", "\u0085", "\u2028", "\u2029"} {
		root := parse(t, "a: {b: \"x"+odd+" y\", c: 1}\r\nd: 1\n")[0].Root
		assert.Equal(t, tree.Position{Line: 1, Column: 16}, root.Get("a", "c").KeyPos)
		assert.Equal(t, tree.Position{Line: 2, Column: 1}, root.Get("d").KeyPos)
	}
}

func TestDepthLimit(t *testing.T) {
	for name, nested := range map[string]func(int) string{
		"JSON":  func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) },
		"flow":  func(depth int) string { return strings.Repeat("[", depth) + "a" + strings.Repeat("]", depth) },
		"block": func(depth int) string { return strings.Repeat("- ", depth) + "a" },
		"alias": func(depth int) string {
			return "- &a " + strings.Repeat("[", 300) + strings.Repeat("]", 300) + "\n" + strings.Repeat("- ", depth-300) + "*a"
		},
	} {
		assert.Len(t, parse(t, nested(tree.MaxDepth)), 1, name)
		assert.True(t, failure(t, nested(tree.MaxDepth+1)).Limit, name)
		assert.True(t, failure(t, nested(100_000)).Limit, name)
	}
}

func TestAliasLimit(t *testing.T) {
	aliases := func(size, count int) string {
		return "a: &a " + strings.Repeat("x", size) + "\nb: [" + strings.Repeat("*a,", count) + "]\n"
	}
	assert.Len(t, parse(t, aliases(100_000, 90)), 1)
	assert.True(t, failure(t, aliases(100_000, 130)).Limit)

	bomb := "a: &a [x, x, x, x, x, x, x, x]\n"
	for name := 'b'; name <= 'm'; name++ {
		bomb += string(name) + ": &" + string(name) + " [" + strings.Repeat("*"+string(name-1)+", ", 8) + "]\n"
	}
	assert.True(t, failure(t, bomb).Limit)
}

type endless struct{}

func (endless) Read(p []byte) (int, error) {
	return copy(p, bytes.Repeat([]byte("x"), len(p))), nil
}

func TestSizeLimitIsForADocumentAndEndsAnEndlessStream(t *testing.T) {
	var sizes []int
	var last error
	for doc, err := range tree.Split(io.MultiReader(io.LimitReader(endless{}, tree.MaxBytes-1),
		strings.NewReader("\n---\n"), endless{})) {
		last = err
		if err == nil {
			sizes = append(sizes, len(doc.Text))
		}
	}
	assert.Equal(t, []int{tree.MaxBytes}, sizes)
	var failed *tree.Error
	require.ErrorAs(t, last, &failed)
	assert.Equal(t, tree.Error{Message: failed.Message, Pos: tree.Position{Line: 2, Column: 1}, Limit: true}, *failed)
}

func TestPackingKeepsEverything(t *testing.T) {
	root := parse(t, "a:\n- |\n  "+strings.Repeat("long ", 60)+"\n- {b: 'c', d: [], e: ~}\n")[0].Root
	packed, ok := tree.Pack(root)
	require.True(t, ok)
	var same func(a, b tree.Node)
	same = func(a, b tree.Node) {
		require.Len(t, b.Children, len(a.Children))
		for i := range a.Children {
			same(a.Children[i], b.Children[i])
		}
		a.Children, b.Children = nil, nil
		assert.Equal(t, a, b)
	}
	same(*root, *packed.Unpack())
}

func TestPathsAreSpeltAsKubernetesDoes(t *testing.T) {
	for text, path := range map[string]tree.Path{
		"spec.containers[0].name": tree.Keys("spec", "containers").Item(0).Child("name"),
		"data[conf/app.yaml].x":   tree.Keys("data", "conf/app.yaml", "x"),
		"":                        nil,
	} {
		assert.Equal(t, text, path.String())
		assert.Equal(t, path, tree.ParsePath(text))
	}
}

func BenchmarkParse(b *testing.B) {
	stream := []byte(fleet.Stream(100))
	b.SetBytes(int64(len(stream)))
	for b.Loop() {
		_, err := tree.ParseAll(stream)
		require.NoError(b, err)
	}
}
