package main

import (
	"encoding/json"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const markup = `</script><img src=x onerror="document.title=1"><!--`

// fluxKustomization deploys the folder app.
const fluxKustomization = `{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization,
  metadata: {name: app, namespace: flux-system},
  spec: {interval: 1h, prune: true, path: ./app, sourceRef: {kind: GitRepository, name: flux-system}}}`

// hostileWorkloads has the user's text in each place from which survive shows any.
func hostileWorkloads(t *testing.T) map[string]string {
	t.Helper()
	text := strings.ReplaceAll(`
{apiVersion: apps/v1, kind: Deployment, metadata: {name: TEXT, namespace: TEXT}, spec: {replicas: 2,
  selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: a}},
  spec: {nodeSelector: {topology.kubernetes.io/zone: TEXT}, containers: [{name: a, image: a}]}}}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: TEXT, namespace: TEXT},
  spec: {maxUnavailable: 0, selector: {matchLabels: {app: a}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: TEXT}, spec: {replicas: 0, template: {spec: {}}}}
`, "TEXT", strconv.Quote(hostile+markup))
	name := "a"
	if runtime.GOOS != "windows" {
		name = hostile
	}
	return map[string]string{
		name + ".yaml": text, name + "-broken.yaml": "apiVersion: v1\nkind: [Pod\n",
		name + "/kustomization.yaml": "resources: [cart.yaml]\n", name + "/cart.yaml": fixture(t, "deployment.yaml"),
	}
}

func TestSurviveKeepsTextAsText(t *testing.T) {
	t.Chdir(folderOf(t, hostileWorkloads(t)))
	for _, command := range append(surviveCommands("--require", "zone"), surviveCommands("--zones", "\x1b[2J\u202e")...) {
		got := run("", command...)
		assertInert(t, got.stdout+got.stderr, command...)
		assert.Contains(t, got.stdout, "onerror")
		switch command[2] {
		case "json":
			assert.True(t, json.Valid([]byte(got.stdout)))
		case "html":
			assert.NotContains(t, got.stdout, "<img")
			assert.Equal(t, 2, strings.Count(got.stdout, "</script>"))
		}
	}
}

func TestSurviveHidesWhatFluxTakesFromASecret(t *testing.T) {
	if _, err := exec.LookPath("helm"); err != nil {
		t.Skip("needs helm")
	}
	const release = `---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: PART, namespace: flux-system}
spec:
  interval: 1h
  chart: {spec: {chart: ./PART, sourceRef: {kind: GitRepository, name: flux-system}}}
  valuesFrom: [{kind: Secret, name: PART}]
---
{apiVersion: v1, kind: Secret, metadata: {name: PART, namespace: flux-system}, stringData: {values.yaml: "x: VALUE"}}
`
	workload := strings.NewReplacer("  name: cart", "  name: cart-{{ .Values.x }}", "      containers:",
		"      nodeSelector:\n        topology.kubernetes.io/zone: z{{ .Values.x }}\n      containers:")
	t.Chdir(folderOf(t, map[string]string{
		"clusters/prod/sync.yaml": fluxKustomization,
		"app/releases.yaml": strings.NewReplacer("PART", "pods", "VALUE", "n"+number[:6]).Replace(release) +
			strings.NewReplacer("PART", "budget", "VALUE", word).Replace(release),
		"pods/Chart.yaml":          "{apiVersion: v2, name: pods, version: 1.0.0}",
		"pods/templates/cart.yaml": workload.Replace(fixture(t, "deployment.yaml")),
		"budget/Chart.yaml":        "{apiVersion: v2, name: budget, version: 1.0.0}",
		"budget/templates/cart.yaml": "apiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata:\n" +
			"  name: {{ .Values.x }}\n  namespace: shop\nspec: {maxUnavailable: 0, selector: {matchLabels: {app: cart}}}\n",
	}))
	outputs := []string{survivalOf(t, ".")}
	for _, command := range surviveCommands() {
		outputs = append(outputs, run("", command...).stdout)
	}
	for _, output := range outputs {
		require.Contains(t, output, "stuck")
		assert.Contains(t, output, "hidden")
		assert.NotContains(t, output, word)
		assert.NotContains(t, output, number[:6])
	}
}
