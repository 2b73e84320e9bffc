package gitops_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/workspace"
)

func TestWhichSourceIsThisRepository(t *testing.T) {
	const config = "[core]\n[remote \"origin\"]\n\turl = git@git.example.com:Shop/platform.git\n" +
		"[submodule \"x\"]\n\turl = https://git.example.com/x\n"
	files := workspace.FS(fstest.MapFS{
		".git/config": {Data: []byte(config)}, "clusters/prod/a.yaml": {}, "apps/a/a.yaml": {}, "apps/b/a.yaml": {},
		"apps/c/a.yaml": {}, "deploy/a.yaml": {},
	})
	repository := gitops.Repository{
		Files: files, Root: ".", Home: "clusters/prod", Addresses: files.GitRemotes(files.Abs(".")),
		Own: []string{"bucket"}, Foreign: []string{"https://git.example.com/twin"},
	}
	const other = "https://git.example.com/other"
	for _, test := range []struct {
		address, name string
		paths         []string
		want          gitops.Ownership
	}{
		{"ssh://git@git.example.com:22/shop/platform", "a", []string{"gone"}, gitops.Certain},
		{"https://git.example.com/x", "a", []string{"gone"}, gitops.Foreign},
		{"", "bucket", nil, gitops.Certain},
		{"https://git.example.com/twin.git", "a", []string{"./clusters/prod"}, gitops.Foreign},
		{other, "a", []string{"./clusters/prod", "gone"}, gitops.Certain},
		{other, "a", []string{"apps/a", "apps/b", "apps/c"}, gitops.Certain},
		{other, "a", []string{"apps/a", "gone"}, gitops.Likely},
		{other, "a", []string{"./", "deploy"}, gitops.Foreign},
		{other, "a", []string{"apps/a", "gone", "lost"}, gitops.Foreign},
	} {
		assert.Equal(t, test.want, repository.Owns(test.address, test.name, test.paths), test)
	}
	assert.Equal(t, "etc", repository.Path("../../etc"))
}
