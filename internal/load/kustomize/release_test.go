package kustomize

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/render/rendertest"
)

const pulledEntry = "helmCharts:\n- {name: app, repo: 'oci://registry.example/c', version: 1.0.0, releaseName: r,\n"

var pulledChart = remote.Source{Kind: remote.Chart, URL: "oci://registry.example/c", Name: "app", Version: "1.0.0"}

func TestValuesOfFetchedChart(t *testing.T) {
	const inline = "valuesInline: {name: inline}"
	// Each has the object's name, and where that stands.
	for entry, want := range map[string][2]string{
		"":                              {"r-own", "kustomization.yaml:2"},
		inline:                          {"r-inline", "kustomization.yaml:3"},
		inline + ", valuesMerge: merge": {"r-own", "kustomization.yaml:2"},
		"valuesFile: file.yaml":         {"r-file", "file.yaml:1"},
		"valuesFile: charts/app-1.0.0/app/prod.yaml": {"r-prod", "kustomization.yaml:2"},
		"valuesFile: 'https://h.example/v.yaml'":     {"r-remote", "kustomization.yaml:2"},
	} {
		t.Run(entry, func(t *testing.T) {
			enterChart(t, pulledEntry+"  "+entry+"}\n")
			pinned := &rendertest.Pinned{}
			pinned.Add(t, pulledChart, strings.ReplaceAll(chartFiles, "charts/", "")+"-- app/prod.yaml --\nname: prod\n")
			pinned.Add(t, fileAt("https://h.example/v.yaml"), "name: remote\n")
			unit := builtWith(t, pinned)
			require.Empty(t, unit.Problems)
			assert.Equal(t, want, [2]string{namesOf(unit)[0], rendertest.PlaceOf(unit.Objects[0], "metadata.name")})
		})
	}
}

func TestChartAndItsValuesAreAskedForAtOnce(t *testing.T) {
	rendertest.Enter(t, top+pulledEntry+"  valuesFile: 'https://h.example/v.yaml'}\n")
	pinned := &rendertest.Pinned{}
	assert.Equal(t, []string{"kustomization.yaml:2 offline", "kustomization.yaml:3 offline"},
		problemsOf(builtWith(t, pinned)))
	assert.Equal(t, []remote.Source{pulledChart, fileAt("https://h.example/v.yaml")}, pinned.Missed())
}

func TestChartInsideRemoteBase(t *testing.T) {
	enterChart(t, strings.TrimPrefix(fetchedBase, top))
	files := strings.ReplaceAll(chartFiles, "-- charts/", "-- app/charts/") + "-- app/v.yaml --\nname: theirs\n" + baseTop
	unit := builtWith(t, withBase(t, files+"helmCharts:\n- {name: app, releaseName: r, valuesFile: v.yaml}\n"+
		"- {name: app, releaseName: s, valuesInline: {name: inline}}\n"))
	require.Empty(t, unit.Problems)
	assert.Equal(t, []string{"r-theirs", "s-inline"}, namesOf(unit))
	assert.Equal(t, []string{"kustomization.yaml"}, unit.Files)
	assert.Equal(t, "kustomization.yaml:2", rendertest.PlaceOf(unit.Objects[1], "metadata.name"))

	unit = builtWith(t, withBase(t, files+"helmCharts: [{name: app, valuesFile: ../../v.yaml}]\n"))
	require.Len(t, unit.Problems, 1)
	assert.Contains(t, unit.Problems[0].Message, "outside its repository")
}

func TestKubeVersionOfEntry(t *testing.T) {
	enterChart(t, "helmCharts: [{name: app, releaseName: r, kubeVersion: 1.29.3}]\n-- charts/app/templates/v.yaml --\n"+
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: {{ .Capabilities.KubeVersion.Version }} } }\n")
	assert.Contains(t, namesOf(built(".")), "v1.29.3")
}
