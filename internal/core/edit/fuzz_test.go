package edit_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/edit"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

func pathsOf(n *tree.Node, path tree.Path, into []tree.Path) []tree.Path {
	into = append(into, path)
	for i := 0; i < len(n.Children) && len(into) < 256; i++ {
		if n.Kind == tree.Map {
			into = pathsOf(&n.Children[i], path.Child(n.Children[i].Key), into)
		} else {
			into = pathsOf(&n.Children[i], path.Item(i), into)
		}
	}
	return into
}

func FuzzApply(f *testing.F) {
	for i, source := range []string{
		"a:\n  - k: 1 # why\n    l: |+\n      x\n\nb: {c: [1, 2,], d: }\n---\ne: 1",
		"a: &x\n  k: !!str 1\nb:\n  <<: *x\n  ? l\n  : 'two\n    lines'\r\n",
		"{\n  \"a\": [\n    1\n  ],\n  \"b\": {}\n}\n{\"c\": null}\n",
		"a:\n- b: |\n    x",
		"\xff\xfea\x00:\x00 \x001\x00\n\x00",
	} {
		for op := range 7 {
			f.Add([]byte(source), uint8(op), uint8(i+op), "text")
		}
	}
	f.Fuzz(func(t *testing.T, source []byte, op, place uint8, text string) {
		docs, err := tree.ParseAll(source)
		parsed := err == nil && len(docs) > 0 && docs[0].Root != nil
		path := tree.Keys("a")
		if parsed {
			paths := pathsOf(docs[0].Root, nil, nil)
			path = paths[int(place)%len(paths)]
		}
		value := &tree.Node{Kind: tree.String, Key: text, Text: text}
		object := &tree.Node{Kind: tree.Map, Children: []tree.Node{*value}}
		e := []finding.Edit{
			{Op: finding.Set, Path: path, Value: value}, {Op: finding.Set, Path: path.Child(text), Value: object},
			{Op: finding.Append, Path: path, Value: object}, {Op: finding.Remove, Path: path},
			{Op: finding.Rename, Path: path, Value: value}, {Op: finding.Quote, Path: path},
			{Op: finding.AddDocument, Value: object},
		}[op%7]

		result, declined, err := edit.Apply(source, []edit.Change{{Edits: []finding.Edit{e}}})
		require.NoError(t, err)
		if len(declined) > 0 {
			require.True(t, bytes.Equal(source, result))
		}
		if len(declined) > 0 || !parsed {
			return
		}
		require.Empty(t, edit.Obstacle(docs[0], []finding.Edit{e}))
		after, err := tree.ParseAll(result)
		require.NoError(t, err)
		if e.Op == finding.AddDocument {
			added := 1
			if !tree.Equal(object, after[added].Root) {
				added = 0 // It goes above a document that must stay last.
			}
			require.True(t, tree.Equal(object, after[added].Root))
			after = slices.Delete(after, added, added+1)
		}
		require.Len(t, after, len(docs))
		for i := 1; i < len(docs); i++ {
			require.Equal(t, docs[i].Text, after[i].Text)
		}
		if e.Op == finding.Set {
			require.True(t, tree.Equal(e.Value, after[0].Root.At(e.Path)))
		}
		// Whatever is off the path is still there.
		for depth, step := range path {
			parent := docs[0].Root.At(path[:depth])
			same := after[0].Root.At(path[:depth])
			for _, sibling := range parent.Entries() {
				require.True(t, sibling.Key == step.Key || tree.Equal(&sibling, same.Get(sibling.Key)))
			}
		}
	})
}
