package read_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/read"
)

const (
	pod    = "{apiVersion: v1, kind: Pod, metadata: {name: a}}"
	widget = "apiVersion: a.example/v1, kind: Widget"
	named  = "metadata: {name: a}"
)

// verdicts spells each object of a document as its first finding, or as "object".
func verdicts(t *testing.T, objectsOf func(*tree.Document, kinds.Own) ([]read.Object, string), text string) string {
	t.Helper()
	docs, err := tree.ParseAll([]byte(text))
	require.NoError(t, err)
	objects, _ := objectsOf(docs[0], nil)
	var all []string
	for _, object := range objects {
		verdict := "object"
		if len(object.Findings) > 0 {
			verdict = object.Findings[0].Message
		}
		all = append(all, verdict)
	}
	return strings.Join(all, " | ")
}

func TestMeantAsObject(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		{"{kind: Widget, " + named + "}", "the object has no apiVersion"},
		{"{apiVersion: a.example/v1, " + named + "}", "the object has no kind"},
		{"{apiversion: a.example/v1, Kind: Widget, " + named + "}", `unknown field "apiversion"; did you mean "apiVersion"?`},
		{"{apiVersion: a.example/v1, knid: Widget, Metadata: {name: a}}", `unknown field "knid"; did you mean "kind"?`},
		{"{" + widget + ", metdata: {name: a}}", `unknown field "metdata"; did you mean "metadata"?`},
		{"{" + widget + ", spec: {a: b}}", "the object has no metadata"},
		{"{kind: List, items: [" + pod + "]}", "the object has no apiVersion | object"},
		{"{apiVersion: v1, items: [" + pod + "]}", "the object has no kind | object"},
		{"[" + pod + ", {kind: Pod}]", "object | the object has no apiVersion"},
		{"{apiVersion: new.config.gardener.cloud/v1alpha1, kind: NewConfiguration}", "object"},
	} {
		assert.Equal(t, test.want, verdicts(t, read.Objects, test.text), test.text)
	}
}

func TestForeign(t *testing.T) {
	for name, text := range map[string]string{
		"Backstage":        "{apiVersion: backstage.io/v1alpha1, kind: Component, " + named + ", spec: {type: service}}",
		"chart":            "{apiVersion: v2, name: a, appVersion: '1'}",
		"values":           "{kind: Deployment, appVersion: v1, metadata: {labels: {a: b}}, spec2: {}}",
		"values' items":    "{items: [" + pod + "]}",
		"workflow":         "{name: a, on: push, jobs: {}}",
		"OpenAPI":          "{openapi: 3.0.0, info: {title: a}}",
		"Taskfile":         "{version: '3', tasks: {}}",
		"Drone":            "{kind: pipeline, " + named + "}",
		"kuttl":            "{apiVersion: kuttl.dev/v1beta1, kind: TestSuite, testDirs: [a]}",
		"kind":             "{apiVersion: kind.x-k8s.io/v1alpha4, kind: Cluster, nodes: []}",
		"kubeconfig":       "{apiVersion: v1, kind: Config, clusters: []}",
		"Skaffold":         "{apiVersion: skaffold/v4beta1, kind: Config, " + named + "}",
		"istioctl":         "{apiVersion: install.istio.io/v1alpha1, kind: IstioOperator, spec: {profile: demo}}",
		"nodeadm":          "{apiVersion: node.eks.aws/v1alpha1, kind: NodeConfig, spec: {cluster: {}}}",
		"test of Gardener": "{kind: TestDefinition, " + named + ", spec: {owner: a}}",
		"kustomization":    "{kind: Kustomization, " + named + ", resources: []}",
		"references":       "[{apiVersion: v1, kind: Pod, name: a}]",
		"JSON patch":       "[{op: add, path: /a, value: " + pod + "}]",
	} {
		assert.Empty(t, verdicts(t, read.Objects, text), name)
	}
}

func TestNothingRenderedIsForeign(t *testing.T) {
	for text, want := range map[string]string{
		"data: {a: b}":     "the object has no apiVersion",
		"{" + widget + "}": "the object has no metadata",
		"words":            "an object cannot be a string",
		"{}":               "",
		pod:                "object",
	} {
		assert.Equal(t, want, verdicts(t, read.RenderedObjects, text), text)
	}
}
