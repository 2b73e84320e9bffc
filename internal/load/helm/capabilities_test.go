package helm

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/render/rendertest"
)

const probe = `data:
  has: "{{ range .Values.global.ask }}{{ if $.Capabilities.APIVersions.Has . }}{{ . }} {{ end }}{{ end }}"
  version: "{{ .Capabilities.KubeVersion }} {{ .Capabilities.KubeVersion.GitVersion }} {{ .Release.Name }}"
  helm: {{ tpl "{{ .Capabilities.HelmVersion.Version }}" . }}
  named: "{{ .Capabilities.APIVersions.Has "keda.sh/v1alpha1" }} {{ .Capabilities.APIVersions.Has "events.k8s.io/v1" }}"
`

func TestChartSeesExactlyTheTargetsAPIs(t *testing.T) {
	needHelm(t)
	rendertest.Enter(t, chartYAML+`-- values.yaml --
global:
  ask: [v1, v1/Pod, policy/v1, policy/v1/PodDisruptionBudget, policy/v1beta1, batch/v1beta1, resource.k8s.io/v1,
    resource.k8s.io/v1beta1, flowcontrol.apiserver.k8s.io/v1beta3, a.io/v1, a.io/v1/A, b.io/v2]
`+configMap("templates/a/b/c.yaml", "top")+probe)
	rendertest.Pack(t, "charts/sub-1.0.0.tgz", subchart("sub", "sub")+subchart("sub/charts/deep", "deep")+
		configMap("sub/charts/deep/templates/x/y/z/c.yaml", "deep")+probe)
	const always = "v1 v1/Pod policy/v1 policy/v1/PodDisruptionBudget "
	for _, test := range []struct {
		minor        int
		patch        *int
		has, version string
	}{
		{31, new(2), "flowcontrol.apiserver.k8s.io/v1beta3", "v1.31.2 v1.31.2 shop"},
		{33, new(0), "", "v1.33.0 v1.33.0 shop"},
		{34, nil, "resource.k8s.io/v1", "v1.34.99 v1.34.99 shop"},
	} {
		unit := rendertest.Render(t.Context(), Release{Dir: ".", Name: "shop", APIVersions: []string{"b.io/v2"}},
			render.Target{KubernetesMinor: test.minor, KubernetesPatch: test.patch, APIs: []string{"a.io/v1/A"}})
		require.Empty(t, problemsOf(unit))
		require.Equal(t, []string{"deep", "top"}, namesOf(unit))
		assert.Equal(t, []string{"keda.sh"}, unit.AsksFor)
		for _, object := range unit.Objects {
			data := object.Document.Root.Get("data")
			assert.Equal(t, strings.Fields(always+test.has+" a.io/v1 a.io/v1/A b.io/v2"), strings.Fields(data.Get("has").Str()))
			assert.Equal(t, test.version, data.Get("version").Str())
			assert.Regexp(t, `^v\d`, data.Get("helm").Str())
		}
	}
}
