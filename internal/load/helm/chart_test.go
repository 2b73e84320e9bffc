package helm

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"sync/atomic"
	"testing"

	"github.com/trellis/trellis/internal/load/render/rendertest"

	"github.com/trellis/trellis/internal/load/render"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/tree"
)

const chartYAML = "-- Chart.yaml --\napiVersion: v2\nname: app\nversion: 1.0.0\n"

func needHelm(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("helm"); err != nil {
		t.Skip("helm is not on PATH")
	}
}

func TestChartCase(t *testing.T) {
	needHelm(t)
	t.Chdir(rendertest.Cases)
	unit := rendered(t.Context(), "36-helm-chart")
	require.Len(t, unit.Problems, 1)
	assert.Equal(
		t,
		"36-helm-chart/templates/deployment.yaml:17 input/render: helm fails: set tag",
		rendertest.Summary(unit.Problems[0]),
	)

	unit = rendered(t.Context(), "36-helm-chart", "36-helm-chart/values-prod.yaml")
	require.Empty(t, unit.Problems)
	assert.Equal(t, "36-helm-chart with 36-helm-chart/values-prod.yaml", unit.Name)
	assert.Len(t, unit.Files, 5)
	cart := rendertest.Named(t, unit, "cart")
	assert.Equal(t, "3", cart.Document.Root.Get("spec", "replicas").Text)
	assert.Equal(
		t,
		"36-helm-chart/templates/deployment.yaml:20",
		rendertest.PlaceOf(cart, "spec.template.spec.containers[0].securityContext.privileged"),
	)
	assert.Equal(
		t,
		"36-helm-chart/templates/tests/smoke.yaml:8",
		rendertest.PlaceOf(rendertest.Named(t, unit, "smoke"), "spec.restartPolicy"),
	)
}

func TestChartLocatesFields(t *testing.T) {
	needHelm(t)
	const files = chartYAML + `-- values.yaml --
resources: {limits: {cpu: 1}}
-- a, "b".yaml --
debug: true
-- crds/things.yaml --
apiVersion: a/v1
kind: Thing
metadata: {name: first}
---
apiVersion: a/v1
kind: Thing
metadata: {name: second} # want second metadata.name
-- charts/sub/Chart.yaml --
{apiVersion: v2, name: sub, version: 1.0.0}
-- charts/sub/templates/account.yaml --
apiVersion: v1
kind: ServiceAccount
metadata:
  name: inner # want inner metadata.name
-- templates/_helpers.tpl --
{{ define "whole" }}{apiVersion: v1, kind: Secret, metadata: {name: whole}}{{ end }}
-- templates/whole.yaml --
{{ include "whole" . }} # want whole metadata.name
-- templates/all.yaml --
apiVersion: v1
kind: Service
metadata:
  name: front
  namespace: {{ .Release.Namespace }}
  labels: {minor: "{{ .Capabilities.KubeVersion.Minor }}"}
spec: # want front spec.type
  clusterIP: None
---
apiVersion: v1
kind: Pod
metadata:
  name: {{ .Chart.Name }}-one
spec: {} # want app-one spec
---
apiVersion: v1
kind: Pod
metadata:
  name: {{ .Chart.Name }}-two
spec: # want app-two spec
  {{- if not .Values.debug }}
  hostPID: false
  {{- else }}
  hostPID: true # want app-two spec.hostPID
  {{- end }}
  containers:
  {{- if .Values.absent }}
  - name: optional
    image: a
  {{- end }}
  - name: main # want app-two spec.containers[0].ports
    image: b # want app-two spec.containers[0].image
    resources: # want app-two spec.containers[0].resources.limits.cpu
      {{- toYaml .Values.resources | nindent 6 }}
`
	rendertest.Enter(t, files)
	t.Setenv("HELM_NAMESPACE", "elsewhere")
	unit := rendertest.Render(
		t.Context(),
		Release{Dir: ".", Values: []string{`a, "b".yaml`}},
		render.Target{Namespace: "shop", KubernetesMinor: 31},
	)
	require.Empty(t, unit.Problems)
	rendertest.CheckWants(t, files, unit)
	front := rendertest.Named(t, unit, "front").Document.Root.Get("metadata")
	assert.Equal(t, "shop", front.Get("namespace").Str())
	assert.Equal(t, "31", front.Get("labels", "minor").Str())
}

func TestChartFailures(t *testing.T) {
	needHelm(t)
	const template = chartYAML + "-- values.yaml --\npassword: hunter2\n-- templates/x.yaml --\n\n"
	for name, test := range map[string]struct{ files, want string }{
		"nil pointer": {template + "a: {{ .Values.x.y }}",
			"templates/x.yaml:2 input/render: helm fails: .Values.x.y: nil pointer"},
		"bad template": {template + "{{ nope }}",
			`templates/x.yaml:2 input/render: helm fails: function "nope" not defined`},
		"bad output": {template + "a: b: c", "templates/x.yaml:1 input/render: helm fails: the output is not YAML"},
		"bare text": {template + "hunter3",
			"templates/x.yaml:1 input/render: helm fails: the output is not a Kubernetes object"},
		"fail": {template + `{{ fail (printf "weak: %s" .Values.password) }}`,
			"templates/x.yaml:2 input/render: helm fails: weak: ***"},
		"range":          {template + "{{ range .Values.password }}{{ end }}", "templates/x.yaml:2"},
		"literal":        {template + `{{ mustFromJson "hunter3" }}`, "templates/x.yaml:2"},
		"tpl":            {template + `{{ tpl "{{ hunter3 }}" . }}`, "templates/x.yaml:2"},
		"anchor":         {template + "a: *hunter3", "templates/x.yaml:1"},
		"map as key":     {template + "? {a: hunter3}\n: b", "templates/x.yaml:1"},
		"bad values":     {chartYAML + "-- values.yaml --\n\na: b: c\n", "values.yaml:2 input/syntax"},
		"bad Chart.yaml": {chartYAML + "a: b: c\n", "Chart.yaml:4 input/syntax"},
		"version": {chartYAML + "kubeVersion: <1.20\n",
			"Chart.yaml:1 input/render: helm fails: chart requires kubeVersion"},
		"dependency": {chartYAML + "dependencies: [{name: db, version: 1.0.0}]\n",
			"Chart.yaml:4 input/render: the chart lacks dependencies (there is no repository to fetch from): db"},
	} {
		t.Run(name, func(t *testing.T) {
			rendertest.Enter(t, test.files)
			unit := rendered(t.Context(), ".")
			require.Len(t, unit.Problems, 1)
			assert.Contains(t, rendertest.Summary(unit.Problems[0]), test.want)
			assert.NotContains(t, rendertest.Summary(unit.Problems[0]), "hunter")
		})
	}
}

func TestChartDownloadsNothing(t *testing.T) {
	needHelm(t)
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	rendertest.Enter(
		t,
		chartYAML+"-- values.schema.json --\n"+`{"$ref": "`+server.URL+`/schema.json"}`+"\n",
	)
	assert.Empty(t, rendered(t.Context(), ".").Problems)
	assert.Len(t, rendered(t.Context(), ".", server.URL+"/values.yaml").Problems, 1)
	rendertest.Enter(
		t,
		chartYAML+"dependencies: [{name: db, version: 1.0.0, repository: '"+server.URL+"'}]\n",
	)
	assert.Len(t, rendered(t.Context(), ".").Problems, 1)
	assert.Zero(t, requests.Load())
}

func TestChartOutOfTime(t *testing.T) {
	needHelm(t)
	rendertest.Enter(t, chartYAML)
	ctx, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	unit := rendered(ctx, ".")
	require.Len(t, unit.Problems, 1)
	assert.Contains(t, rendertest.Summary(unit.Problems[0]), "time limit")
}

func TestChartWithoutHelm(t *testing.T) {
	t.Setenv("PATH", "")
	rendertest.Enter(t, chartYAML)
	unit := rendered(t.Context(), ".")
	require.Len(t, unit.Problems, 1)
	assert.Contains(t, rendertest.Summary(unit.Problems[0]), "Chart.yaml:1 input/render")
	assert.Contains(t, unit.Problems[0].Help, "install Helm")

	rendertest.Enter(t, chartYAML+"type: library\n")
	assert.Equal(
		t,
		render.Unit{Name: ".", Files: []string{"Chart.yaml"}, FromTemplates: true, SeesKubernetes: true},
		rendered(t.Context(), "."),
	)
}

func TestTemplateOf(t *testing.T) {
	for text, want := range map[string]string{
		"---\n# Source: a/templates/b.yaml\nkind: A\n":          "a/templates/b.yaml",
		"\r\n# note\r\n# Source: a/b c.yaml\r\nkind: A\r\n":     "a/b c.yaml",
		"kind: A\ndata: |\n  # Source: a/templates/b.yaml\n":    "",
		"# Source: https://example.com/install.yaml\nkind: A\n": "",
		"": "",
	} {
		assert.Equal(t, want, TemplateOf(&tree.Document{Text: []byte(text)}), text)
	}
}

func rendered(ctx context.Context, dir string, values ...string) render.Unit {
	return rendertest.Render(ctx, Release{Dir: dir, Values: values}, render.Target{})
}
