package kustomize

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/load/render/rendertest"
)

const chartFiles = `-- charts/app/Chart.yaml --
{apiVersion: v2, name: app, version: 1.0.0}
-- charts/app/values.yaml --
name: own
-- charts/app/templates/c.yaml --
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-{{ required "name" .Values.name }}
data:
  a: b
-- file.yaml --
name: file
`

func enterChart(t *testing.T, kustomization string) {
	t.Helper()
	if _, err := exec.LookPath("helm"); err != nil {
		t.Skip("helm is not installed")
	}
	rendertest.Enter(t, chartFiles+top+kustomization)
}

func TestValuesOfLocalChart(t *testing.T) {
	for entry, want := range map[string]string{
		"":                      "r-own",
		"valuesFile: file.yaml": "r-file",
		"valuesFile: file.yaml, valuesInline: {name: inline}":                       "r-inline",
		"valuesFile: file.yaml, valuesInline: {name: inline}, valuesMerge: merge":   "r-file",
		"valuesFile: file.yaml, valuesInline: {other: value}, valuesMerge: replace": "r-own",
		"additionalValuesFiles: [file.yaml], valuesInline: {name: inline}":          "r-file",
	} {
		t.Run(entry, func(t *testing.T) {
			enterChart(t, "helmCharts: [{name: app, releaseName: r, "+entry+"}]\n")
			unit := built(".")
			assert.Empty(t, unit.Problems)
			assert.Equal(t, []string{want}, namesOf(unit))
		})
	}
}

func TestLocalChartIsPatchedAndLocated(t *testing.T) {
	enterChart(t, "helmCharts: [{name: app, releaseName: r}, {name: app, releaseName: s}]\nnamePrefix: x-\n"+
		"patches:\n- target: {name: r-own}\n  patch: |\n    - {op: add, path: /data/c, value: d}\n")
	unit := built(".")
	require.Empty(t, unit.Problems)
	assert.Equal(t, []string{"x-r-own", "x-s-own"}, namesOf(unit))
	object := rendertest.Named(t, unit, "x-r-own")
	assert.Equal(t, "charts/app/templates/c.yaml:6", rendertest.PlaceOf(object, "data.a"))
	assert.Equal(t, "kustomization.yaml:6", rendertest.PlaceOf(object, "data.c"))
	assert.Contains(t, unit.Files, "charts/app/templates/c.yaml")
}

func TestLocalChartThatFailsCostsOnlyItsOwnObjects(t *testing.T) {
	enterChart(t, "resources: [pod.yaml]\nhelmCharts: [{name: app, valuesInline: {name: ''}}]\n"+podFile)
	unit := built(".")
	assert.Equal(t, []string{"charts/app/templates/c.yaml:4 input/render"}, problemsOf(unit))
	assert.Equal(t, []string{"p"}, namesOf(unit))
}
