package helm

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/render/rendertest"
	"github.com/trellis/trellis/internal/load/workspace"
)

func TestReleases(t *testing.T) {
	files := workspace.Empty().With(map[string][]byte{
		"a/Chart.yaml": {}, "a/ci/x-values.yaml": {}, "a/ci/y-values.yaml": {}, "a/ci/lint.yaml": {}, "b/Chart.yaml": {},
	})
	x := []string{filepath.Join("a", "ci", "x-values.yaml")}
	y := []string{filepath.Join("a", "ci", "y-values.yaml")}
	listed := []Release{{Dir: "./a", Values: x, Name: "shop"}}
	assert.Equal(t, []Release{{Dir: "b"}}, Releases(files, "b", listed))
	assert.Equal(t, []Release{
		{Dir: "a", Optional: true}, {Dir: "a", Values: x, Implied: true}, {Dir: "a", Values: y, Implied: true},
	}, Releases(files, "a", nil))
	assert.Equal(t, []Release{{Dir: "a", Values: x, Name: "shop"}, {Dir: "a", Values: y, Implied: true}},
		Releases(files, "a", listed))
}

func TestOwns(t *testing.T) {
	files := workspace.Empty()
	for name, want := range map[string]bool{
		"a/Chart.lock": true, "a/values.schema.json": true, "a/ci/x-values.yaml": true, "a/templates/x/y.yaml": true,
		"a/charts/b/examples/c.yaml": true, "a/crds/x.yaml": true, "a/requirements.yaml": true,
		"a/ci/pod.yaml": false, "a/values-prod.yaml": false, "a/examples/templates/x.yaml": false, "values.yaml": false,
	} {
		assert.Equal(t, want, Owns(files, files.Abs("a"), files.Abs(name)), name)
	}
}

func TestInlineValuesAndSkips(t *testing.T) {
	needHelm(t)
	rendertest.Enter(t, chartYAML+"-- 1.yaml --\n{a: one, b: one}\n-- 2.yaml --\nb: two\n"+
		"-- values.schema.json --\n"+`{"properties": {"c": {"type": "string"}}}`+"\n"+
		configMap("templates/a.yaml", "{{ .Values.a }}-{{ .Values.b }}")+configMap("crds/a.yaml", "crd")+
		configMap("templates/hook.yaml", "hook, annotations: {helm.sh/hook: pre-install}"))
	docs, err := tree.ParseAll([]byte("helmCharts:\n- valuesInline:\n    a: in\n    b: in\n    c: 1\n"))
	require.NoError(t, err)
	inline := InlineValues{
		After: 1, File: "k.yaml", Document: docs[0], Root: docs[0].Root.At(tree.ParsePath("helmCharts[0].valuesInline")),
	}
	unit := rendertest.Render(t.Context(), Release{
		Dir: ".", Values: []string{"1.yaml", "2.yaml"}, Inline: []InlineValues{inline}, SkipCRDs: true, SkipHooks: true,
	}, render.Target{})
	assert.Equal(t, []string{"in-two"}, namesOf(unit))
	require.Equal(t, []string{"k.yaml:5 schema/type: c must be a string, not an integer"}, problemsOf(unit))
	assert.Equal(t, "helmCharts[0].valuesInline.c", unit.Problems[0].Path.String())
}

func TestChartInMemory(t *testing.T) {
	needHelm(t)
	texts := map[string][]byte{}
	for _, file := range txtar.Parse([]byte(chartYAML + "dependencies: [{name: db, version: 1.0.0, condition: db}]\n" +
		"-- v.yaml --\ndb: false\n" +
		configMap("templates/a.yaml", `is-{{ .Capabilities.APIVersions.Has "batch/v1beta1" }}`))).Files {
		texts[file.Name] = file.Data
	}
	target := render.Target{Files: workspace.Empty().With(texts), Helm: "helm"}
	unit := Release{Dir: ".", Values: []string{"v.yaml"}}.Render(t.Context(), target)
	assert.Empty(t, problemsOf(unit))
	assert.Equal(t, []string{"is-false"}, namesOf(unit))
}
