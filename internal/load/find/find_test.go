package find

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trellis/trellis/check/result"

	"github.com/trellis/trellis/internal/load/workspace"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/finding"
)

// enter makes a new current folder. A file is `name`, `name: content` or `name -> target`.
func enter(t testing.TB, files ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, file := range files {
		if name, target, isLink := strings.Cut(file, " -> "); isLink {
			require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
			require.NoError(t, os.Symlink(target, name))
			continue
		}
		name, content, _ := strings.Cut(file, ": ")
		require.NoError(t, txtar.Write(&txtar.Archive{Files: []txtar.File{{Name: name, Data: []byte(content)}}}, "."))
	}
}

func inputs(t testing.TB, paths, context string, opts Options) outline {
	t.Helper()
	found, err := Inputs(disk(t), strings.Fields(paths), strings.Fields(context), opts)
	require.NoError(t, err)
	names := func(files []File) (names []string) {
		for _, file := range files {
			names = append(names, file.Name)
		}
		return names
	}
	short := outline{
		Files: names(found.Files), Context: names(found.Context), Overlays: found.Overlays, Charts: found.Charts,
		Findings: found.Findings,
	}
	for _, skipped := range found.Skipped {
		if !skipped.Ignored {
			short.Skipped = append(short.Skipped, skipped)
		}
	}
	return short
}

// outline is Found with its files by name, and without what is ignored.
type outline struct {
	Files, Context, Overlays, Charts []string
	Findings                         []finding.Finding
	Skipped                          []result.Skipped
}

func disk(t testing.TB) *workspace.Workspace {
	t.Helper()
	files, err := workspace.Disk("")
	require.NoError(t, err)
	return files
}

func list(names string) []string {
	return strings.Fields(names)
}

func TestPlainFiles(t *testing.T) {
	enter(t, "a.yaml", "b/c.YML", "b/d.Json", "b/notes.txt", ".hidden/e.yaml", ".git/f.yaml", ".trellis.yaml",
		"ignored.yaml", ".gitignore: ignored*")
	assert.Equal(t, outline{Files: list(".hidden/e.yaml a.yaml b/c.YML b/d.Json")}, inputs(t, ".", "", Options{}))
	assert.Equal(t, outline{Files: list("./a.yaml b/notes.txt ignored.yaml")},
		inputs(t, "ignored.yaml ./a.yaml a.yaml b/notes.txt .trellis.yaml", "", Options{}))
	assert.Equal(t, outline{Files: list("b/c.YML b/d.Json"), Context: list(".hidden/e.yaml a.yaml")},
		inputs(t, "b/ b/c.YML", ".", Options{}))
}

func TestRunCannotBeDone(t *testing.T) {
	enter(t)
	_, err := Inputs(disk(t), list("gone"), nil, Options{})
	require.ErrorIs(t, err, os.ErrNotExist)
	_, err = Inputs(disk(t), list("."), list("lost"), Options{})
	require.ErrorContains(t, err, "lost: ")
	_, err = Inputs(disk(t), list("."), nil, Options{Exclude: list("[")})
	require.ErrorContains(t, err, "not a valid glob")
}

func TestExclude(t *testing.T) {
	enter(t, "a/keep.yaml", "a/x.gen.yaml", "a/vendor/y.yaml", "a/chart/Chart.yaml", "a/chart/values.yaml",
		"a/dev/kustomization.yaml")
	t.Chdir("a")
	opts := Options{Base: "..", Exclude: list("**/*.gen.yaml ./a/vendor/ a/{chart,dev}/** keep.yaml")}
	assert.Equal(t, outline{Files: list("keep.yaml")}, inputs(t, ".", "", opts))
	assert.Equal(t, outline{},
		inputs(t, "x.gen.yaml vendor/y.yaml vendor chart/values.yaml dev/kustomization.yaml", "", opts))
}

func TestLinks(t *testing.T) {
	enter(t, "outside/o.yaml", "sibling.yaml", "tree/real/app.yaml", "tree/a-folder -> real",
		"tree/a-file.yaml -> real/app.yaml",
		"tree/real/loop -> ..", "tree/up -> ..", "tree/out -> ../outside", "outside/back -> ../tree",
		"tree/broken -> nothing", "tree/self.yaml -> self.yaml")
	found := inputs(t, "tree", "", Options{})
	assert.Equal(t, list("tree/out/o.yaml tree/real/app.yaml"), found.Files)
	require.Len(t, found.Findings, 2)
	for i, want := range []finding.Finding{{File: "tree/broken", Severity: finding.Warning}, {File: "tree/self.yaml"}} {
		assert.Equal(t, want, finding.Finding{File: found.Findings[i].File, Severity: found.Findings[i].Severity})
		assert.Equal(t, finding.Unreadable, found.Findings[i].Rule)
	}
	assert.Equal(t, outline{Files: list("tree/a-folder/app.yaml")}, inputs(t, "tree/a-folder", "", Options{}))
	assert.Equal(t, outline{Files: list("tree/real/app.yaml")}, inputs(t, "tree/a-file.yaml tree/real", "", Options{}))
}

func TestCases(t *testing.T) {
	t.Chdir("../../../testdata/cases")
	assert.Equal(t, outline{
		Files:    list("36-helm-chart/values-prod.yaml"),
		Charts:   list("36-helm-chart"),
		Overlays: list("37-kustomize-patches/prod 38-same-object-in-overlays/east 38-same-object-in-overlays/west"),
	}, inputs(t, "36-helm-chart 37-kustomize-patches 38-same-object-in-overlays", "", Options{}))
}

func TestOverlays(t *testing.T) {
	enter(t, ".git/HEAD", "base/kustomization.yaml: resources: [deep/app.yaml]", "base/deep/app.yaml", "base/plain.yaml",
		"east/Kustomization: {resources: [../base], components: [../tls], configMapGenerator: [{envs: [env/a.env]}]}",
		"east/env/a.env",
		"west/kustomization.yml: {resources: [../base], patches: [{path: patch.yaml}]}", "west/patch.yaml",
		"tls/kustomization.yaml: {kind: Component, patches: [{path: patch.yaml}]}", "tls/patch.yaml")
	assert.Equal(t, outline{Files: list("base/plain.yaml"), Overlays: list("east west")}, inputs(t, ".", "", Options{}))
	for paths, want := range map[string]string{
		"base/deep/app.yaml": "east west", "base/deep": "east west", "base/kustomization.yaml": "east west",
		"west/patch.yaml": "west",
		"tls/patch.yaml":  "east", "east/env/a.env": "east", "east/env": "east", "west": "west",
	} {
		assert.Equal(t, outline{Context: list("base/plain.yaml"), Overlays: list(want)}, inputs(t, paths, ".", Options{}),
			paths)
	}
	assert.Equal(t, outline{Files: list("base/plain.yaml")}, inputs(t, "base/plain.yaml", ".", Options{}))
	assert.Equal(t, outline{Overlays: list("base")}, inputs(t, "base/deep/app.yaml", "", Options{}))
	t.Chdir("base/deep")
	assert.Equal(t, outline{Overlays: list("..")}, inputs(t, "app.yaml", "", Options{}))
}

func TestUnusualKustomizations(t *testing.T) {
	enter(t, "a/kustomization.yaml: resources: [../b]", "b/kustomization.yaml: resources: [../a]",
		"broken/kustomization.yaml: a: b: c", "broken/patch.yaml",
		"flux/kustomization.yaml: apiVersion: kustomize.toolkit.fluxcd.io/v1",
		"orphan/kustomization.yaml: {kind: Component, resources: [../shared]}", "shared/kustomization.yaml: resources: []")
	found := inputs(t, ".", "", Options{})
	assert.Equal(t, list("a broken orphan"), found.Overlays)
	assert.Equal(t, list("broken/patch.yaml flux/kustomization.yaml"), found.Files)
}

func TestDeployedBases(t *testing.T) {
	enter(t, "prod/kustomization.yaml: resources: []", "canary/kustomization.yaml: resources: [../prod]")
	assert.Equal(t, list("canary"), inputs(t, ".", "", Options{}).Overlays)
	assert.Equal(t, list("canary prod"), inputs(t, "prod canary", "", Options{}).Overlays)
	assert.Equal(t, list("canary prod"), inputs(t, ".", "", Options{Overlays: list("pro*")}).Overlays)
}

func TestCharts(t *testing.T) {
	enter(t, ".git/HEAD", "app/Chart.yaml", "app/ci/values.yaml", "app/templates/a.yaml", "app/charts/sub/Chart.yaml",
		"app/charts/sub/templates/b.yaml", "app/examples/demo/Chart.yaml", "env/prod.yaml",
		"link.yaml -> app/templates/a.yaml")
	opts := Options{ChartValues: map[string][]string{"app": list("env/prod.yaml")}}
	assert.Equal(t, outline{Charts: list("app app/examples/demo"), Files: list("app/ci/values.yaml")},
		inputs(t, ".", "", opts))
	for _, path := range list("app/Chart.yaml app/templates app/charts/sub " +
		"app/charts/sub/templates/b.yaml env/prod.yaml env") {
		assert.Equal(t, list("app"), inputs(t, path, ".", opts).Charts, path)
		assert.Empty(t, inputs(t, path, ".", opts).Files, path)
	}
}

func TestSearchUpwardsEndsAtTheRepository(t *testing.T) {
	enter(t, "Chart.yaml", ".gitignore: *.yaml", "repo/.git/HEAD", "repo/a/b.yaml")
	assert.Equal(t, outline{Files: list("repo/a/b.yaml")}, inputs(t, "repo/a", "", Options{}))
}

func BenchmarkWalk(b *testing.B) {
	files := []string{".gitignore: *.tmp\n/build/\n**/cache"}
	for i := range 4000 {
		files = append(files, fmt.Sprintf("team-%d/app-%d/%d.yaml", i%15, i%300, i))
	}
	enter(b, files...)
	for b.Loop() {
		require.Len(b, inputs(b, ".", "", Options{}).Files, 4000)
	}
}
