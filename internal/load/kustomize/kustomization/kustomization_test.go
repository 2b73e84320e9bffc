package kustomization

import (
	"path/filepath"
	"testing"

	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLooksRemote(t *testing.T) {
	for _, path := range []string{
		"https://example.com/a.yaml", "HTTP://example.com/a", "ssh://git@example.com/a/b", "file:///a/b",
		"git@example.com:a/b",
		"git@example.com/a/b", "github.com/a/b//c?ref=v1", "GitHub.com:a/b", "git::https://example.com/a/b",
	} {
		assert.True(t, LooksRemote(path), path)
	}
	for _, path := range []string{"../base", "app@v2.yaml", "./git@example.com/a", "example.com/a/b", "github.com",
		"http.yaml", "/a/b"} {
		assert.False(t, LooksRemote(path), path)
	}
}

func TestUsesFindsEveryKindOfFile(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	archive := txtar.Parse([]byte(`
-- kustomization.yaml --
resources: [a, missing]
bases: [b]
components: [c]
crds: [d]
configurations: [e]
openapi: {path: f}
patches: [{path: g}, {patch: "a: b"}]
patchesJson6902: [{path: h}]
patchesStrategicMerge: [i]
replacements: [{path: j}]
configMapGenerator: [{files: [k, key=l], envs: [m]}]
secretGenerator: [{env: o}]
helmCharts: [{valuesFile: p}]
generators: ["{apiVersion: builtin, kind: SecretGenerator, files: [q]}"]
transformers: [plugins]
-- plugins/kustomization.yaml --
resources: [patch.yaml, .]
-- plugins/patch.yaml --
{apiVersion: builtin, kind: PatchTransformer, path: r}
`))
	want := []string{filepath.Join(dir, "plugins")}
	for _, name := range "abcdefghijklmopqr" {
		archive.Files = append(archive.Files, txtar.File{Name: string(name)})
		want = append(want, filepath.Join(dir, string(name)))
	}
	require.NoError(t, txtar.Write(archive, dir))
	files, err := workspace.Disk(dir)
	require.NoError(t, err)
	docs, err := render.Parse(files, In(files, dir))
	require.NoError(t, err)
	var paths []string
	for _, use := range Uses(files, dir, render.First(docs).Root) {
		paths = append(paths, use.Path)
	}
	assert.ElementsMatch(t, want, paths)
}
