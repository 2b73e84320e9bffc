package source

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/workspace"
)

func TestRemoteTakesTheRefThatFluxPrefers(t *testing.T) {
	for _, c := range []struct{ kind, ref, want string }{
		{GitRepository, "{}", "master"},
		{GitRepository, "{branch: main, tag: v1}", "v1"},
		{GitRepository, "{tag: v1, semver: 2.x}", "semver:2.x"},
		{GitRepository, "{semver: 2.x, name: refs/pull/1/head}", "refs/pull/1/head"},
		{GitRepository, "{name: refs/heads/main, commit: abc}", "abc"},
		{OCIRepository, "{}", ""},
		{OCIRepository, "{tag: v1, semver: 2.x}", "semver:2.x"},
		{OCIRepository, "{semver: 2.x, digest: 'sha256:abc'}", "sha256:abc"},
	} {
		docs, err := tree.ParseAll([]byte("spec: {ref: " + c.ref + "}"))
		require.NoError(t, err)
		assert.Equal(t, c.want, Remote(gitops.Object{ID: gitops.ID{Kind: c.kind}, Root: docs[0].Root}).Version, c)
	}
}

func TestCopiesPlaceFilesAsCpDoes(t *testing.T) {
	files := workspace.Empty().With(map[string][]byte{"apps/a.yaml": {'a'}, "apps/web/b.yaml": {'b'}, "apps/c.md": {'c'}})
	own := Source{own: &gitops.Repository{Files: files, Root: "."}}
	for _, c := range []struct {
		copying
		want []string
	}{
		{copying{from: "apps/**", to: "/x/", exclude: []string{"*.md"}}, []string{"x/a.yaml", "x/web/b.yaml"}},
		{copying{from: "**", to: "/", exclude: []string{"**/web/**"}}, []string{"apps/a.yaml", "apps/c.md"}},
		{copying{from: "apps/web/", to: "/x"}, []string{"x/web/b.yaml"}},
		{copying{from: "apps/*.yaml", to: "/x/"}, []string{"x/apps/a.yaml"}},
		{copying{from: "apps/a.yaml", to: "/x/"}, []string{"x/a.yaml"}},
		{copying{from: "apps/a.yaml", to: "/z.yaml"}, []string{"z.yaml"}},
		{copying{from: "gone/**", to: "/", isOptional: true}, nil},
	} {
		c.source = own
		made := Source{copies: []copying{c.copying}}.Open(render.Target{Files: files})
		var got []string
		made.Walk(made.Root, nil, func(file string) { got = append(got, made.inside(file)) })
		assert.Equal(t, c.want, got, c.from)
		assert.Empty(t, made.Problems, c.from)
	}
}
