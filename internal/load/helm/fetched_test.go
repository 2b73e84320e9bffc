package helm

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/render/rendertest"
	"github.com/trellis/trellis/internal/load/workspace"
)

const (
	repository = "https://user:hunter2@charts.example"
	needsDB    = "-- Chart.yaml --\napiVersion: v2\nname: top\nversion: 1.0.0\ndependencies:\n"
	dbEntry    = "- {name: db, version: 1.x, repository: '" + repository + "'"
	dbChart    = `-- db/Chart.yaml --
{apiVersion: v2, name: db, version: 1.0.0}
-- db/values.yaml --
{image: {name: db, tag: "1"}, resources: {}, other: {}}
-- db/templates/idle.yaml --
{{ if .Values.never }}a: b{{ end }}
-- db/templates/pod.yaml --
apiVersion: v1
kind: Pod
metadata:
  name: {{ .Chart.Name }}
spec:
  hostPID: true
  containers:
  - name: a
    image: {{ required "no name" .Values.image.name }}:{{ .Values.image.tag }}
    resources: {{ toYaml .Values.resources | nindent 6 }}
  - name: b
    image: {{ with .Values }}{{ .image.name }}:{{ .image.tag }}{{ end }}
`
)

func chartAt(name string) remote.Source {
	return remote.Source{Kind: remote.Chart, URL: repository, Name: name, Version: "1.x"}
}

func withDB(t *testing.T, more string) *rendertest.Pinned {
	t.Helper()
	needHelm(t)
	pinned := &rendertest.Pinned{}
	pinned.Add(t, chartAt("db"), dbChart+more)
	return pinned
}

// renderedWith also holds that nothing which users are shown has the store's path or a credential.
func renderedWith(t *testing.T, release Release, pinned *rendertest.Pinned) render.Unit {
	t.Helper()
	unit := rendertest.Render(t.Context(), release, render.Target{Remote: pinned})
	assert.NotRegexp(t, rendertest.StoreName+"|hunter2", rendertest.Shown(unit))
	return unit
}

func TestFetchedDependencyStandsAtItsEntryOrValue(t *testing.T) {
	files := needsDB + dbEntry + "} # want db kind spec.hostPID\n" +
		dbEntry + ", alias: second} # want second spec.containers[0].image\n" + `-- values.yaml --
db:
  hostPID: true
  image: # want db spec.containers[1].image
    tag: latest # want db spec.containers[0].image
  other:
    limits: {cpu: 1}
  resources:
    limits:
      cpu: 1 # want db spec.containers[0].resources.limits.cpu
`
	rendertest.Enter(t, files)
	unit := renderedWith(t, Release{Dir: "."}, withDB(t, ""))
	assert.Empty(t, unit.Problems)
	assert.Empty(t, unit.Unchecked)
	assert.Equal(t, []string{"Chart.yaml", "values.yaml"}, unit.Files)
	rendertest.CheckWants(t, files, unit)
	assert.Equal(t, "https://charts.example/db/templates/pod.yaml, line 6",
		rendertest.Named(t, unit, "db").Locate(tree.ParsePath("spec.hostPID")).Remote)
}

func TestWhichDependenciesAreAskedFor(t *testing.T) {
	entry := func(name, more string) string { return strings.Replace(dbEntry, "db", name, 1) + more + "}\n" }
	rendertest.Enter(t, needsDB+entry("a", "")+entry("db", "")+entry("idle", ", condition: idle.enabled")+entry("b", "")+
		"- {name: c, repository: '@stable'}\n-- values.yaml --\nidle: {enabled: false}\n"+
		"-- on.yaml --\nidle: {enabled: true}\n")
	pinned := withDB(t, "")
	unit := renderedWith(t, Release{Dir: "."}, pinned)
	assert.Equal(t, []string{"db"}, namesOf(unit))
	assert.Equal(t, []string{
		"Chart.yaml:4 input/render: the chart lacks dependencies (it is not pinned in .trellis.lock): a, b",
		"Chart.yaml:4 input/render: the chart lacks dependencies (" + errNamedRepository.Error() + "): c",
	}, problemsOf(unit))
	assert.Equal(t, []remote.Source{chartAt("a"), chartAt("b")}, pinned.Missed())
	renderedWith(t, Release{Dir: ".", Values: []string{"on.yaml"}}, pinned)
	assert.Contains(t, pinned.Missed(), chartAt("idle"))
}

func TestFaultsOfFetchedDependency(t *testing.T) {
	const schema = "-- db/values.schema.json --\n"
	for name, test := range map[string]struct{ chart, values, want string }{
		"refusal":     {"", "db: {image: {name: ''}}", "Chart.yaml:5 input/render: helm fails: no name"},
		"bad output":  {"-- db/templates/bad.yaml --\na: [\n", "", "Chart.yaml:5 input/render: helm fails"},
		"own value":   {schema + `{"properties": {"a": {"type": "string"}}}`, "\ndb: {a: 1}", "values.yaml:2 schema/type"},
		"its default": {schema + `{"properties": {"other": {"type": "string"}}}`, "", "Chart.yaml:5 schema/type"},
	} {
		t.Run(name, func(t *testing.T) {
			rendertest.Enter(t, needsDB+dbEntry+"}\n-- values.yaml --\n"+test.values)
			problems := problemsOf(renderedWith(t, Release{Dir: "."}, withDB(t, test.chart)))
			require.Len(t, problems, 1)
			assert.Contains(t, problems[0], test.want)
		})
	}
}

func TestLockCountsWhileHelmWouldTakeIt(t *testing.T) {
	needHelm(t)
	rendertest.Enter(t, needsDB+"- {name: db, version: '>=1.0', repository: 'file://db', alias: a, tags: [t], "+
		"condition: c, import-values: [{parent: p, child: c}]}\n"+dbChart)
	home := t.TempDir()
	update := exec.CommandContext(t.Context(), "helm", "dependency", "update", "--skip-refresh")
	update.Env = []string{"HOME=" + home}
	output, err := update.CombinedOutput()
	require.NoError(t, err, string(output))
	version := func() string {
		files, err := workspace.Disk("")
		require.NoError(t, err)
		c, err := readManifest(files, ".")
		require.NoError(t, err)
		return c.versionOf(&c.dependencies().Children[0])
	}
	assert.Equal(t, "1.0.0", version())

	text, err := os.ReadFile(manifestFile)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(manifestFile, []byte(strings.Replace(string(text), ">=1.0", ">=2.0", 1)), 0o600))
	assert.Equal(t, ">=2.0", version())
}

func TestFetchedChartAlone(t *testing.T) {
	rendertest.Enter(t, "-- values.yaml --\nimage: {tag: latest}\n")
	pinned := withDB(t, "")
	files, err := workspace.Disk("")
	require.NoError(t, err)
	entry := render.Origin{File: "release.yaml", Pos: tree.Position{Line: 7, Column: 1}}
	release, err := Fetch(render.Target{Files: files, Remote: pinned}, chartAt("db"), entry)
	require.NoError(t, err)
	release.Values = []string{"values.yaml"}
	unit := renderedWith(t, release, pinned)
	assert.Equal(t, "https://charts.example/db with values.yaml", unit.Name)
	assert.Equal(t, "release.yaml", release.Describe().Folder)
	pod := rendertest.Named(t, unit, "db")
	assert.Equal(t, "release.yaml:7", rendertest.PlaceOf(pod, "spec.hostPID"))
	assert.Equal(t, "values.yaml:1", rendertest.PlaceOf(pod, "spec.containers[0].image"))
}

func TestPackedChartAlone(t *testing.T) {
	needHelm(t)
	rendertest.Enter(t, "")
	rendertest.Pack(t, "db.tgz", dbChart)
	unit := renderedWith(t, Release{Dir: "db.tgz"}, &rendertest.Pinned{})
	assert.Equal(t, "db.tgz:1", rendertest.PlaceOf(rendertest.Named(t, unit, "db"), "spec.hostPID"))
}
