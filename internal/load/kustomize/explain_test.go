package kustomize

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/trellis/trellis/internal/load/render/rendertest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const top = "-- kustomization.yaml --\n"

func TestOverlayFailures(t *testing.T) {
	const withPod = podFile + top + "resources: [pod.yaml]\n"
	for name, test := range map[string]struct{ files, want string }{
		"missing file": {top + "resources:\n- gone.yaml\n",
			`kustomization.yaml:2 input/render: "gone.yaml" does not exist`},
		"bare folder": {top + "resources:\n- a\n-- a/x --\n",
			`kustomization.yaml:2 input/render: folder "a" has no kustomization.yaml`},
		"cycle": {top + "resources: [a]\n-- a/kustomization.yaml --\nresources:\n- ..\n",
			`a/kustomization.yaml:2 input/render: folder "." includes itself`},
		"outside": {podFile + top + "resources: [a]\n-- a/kustomization.yaml --\nresources: [../pod.yaml]\n",
			`a/kustomization.yaml:1 input/render: "../pod.yaml" lies outside`},
		"syntax":        {podFile + "  a: b: c\n" + top + "resources: [pod.yaml]\n", "pod.yaml:6 input/syntax"},
		"own syntax":    {top + "\nresources: a: b\n", "kustomization.yaml:2 input/syntax"},
		"inline syntax": {withPod + "patches:\n- patch: |\n    a: b\n    c: d: e\n", "kustomization.yaml:5 input/syntax"},
		"empty":         {top, "kustomization.yaml:1 input/render: kustomize fails: kustomization.yaml is empty"},
		"not a map":     {top + "- a\n", "kustomization.yaml:1 input/render: kustomize fails: invalid Kustomization"},
		"unknown field": {top + "resources: [a]\n-- a/kustomization.yaml --\nnamespace: a\nresource: []\n",
			`a/kustomization.yaml:2 input/render: kustomize fails: invalid Kustomization: json: unknown field "resource"`},
		"in a component": {top + "components: [a]\n-- a/kustomization.yaml --\nkind: Component\nresource: []\n",
			`a/kustomization.yaml:2 input/render: kustomize fails: invalid Kustomization: json: unknown field "resource"`},
		"component as a resource": {top + "resources: [a]\n-- a/kustomization.yaml --\nkind: Component\nnamespace: a\n",
			"kustomization.yaml:1 input/render: kustomize fails: accumulating resources from 'a': it is a Component"},
		"object twice": {podFile + strings.Replace(podFile, "pod", "two", 1) + top +
			"resources:\n- pod.yaml\n- two.yaml\n",
			"kustomization.yaml:3 input/render: kustomize fails: merging resources from 'two.yaml': may not add resource"},
		"patch of nothing": {withPod + "patches: [{path: p.yaml}]\n-- p.yaml --\napiVersion: v1\nkind: Pod\nmetadata:\n" +
			"  name: q\n", "p.yaml:4 input/render: kustomize fails: no resource matches"},
		"bad operation": {withPod + "patches: [{path: p.yaml, target: {kind: Pod}}]\n-- p.yaml --\n- op: remove\n" +
			"  path: /spec/a/b\n", "p.yaml:2 input/render: kustomize fails: remove operation does not apply"},
		"flow list as a patch": {withPod + "patches: [{path: p.yaml, target: {kind: Pod}}]\n-- p.yaml --\n" +
			"[{op: add, path: /spec/a, value: b}]\n", "p.yaml:1 input/render: the patch starts with [ and is not JSON"},
		"flow list as an inline patch": {withPod + "patches:\n- target: {kind: Pod}\n  patch: |\n" +
			"    [{op: add, path: /spec/a, value: b}]\n", "kustomization.yaml:5 input/render: the patch starts with ["},
		"plugin": {withPod + "generators: [g.yaml]\n-- g.yaml --\n\napiVersion: viaduct.ai/v1\nkind: ksops\n" +
			"metadata: {name: g}\n", `g.yaml:2 input/render: plugin "ksops" is a program`},
		"inline plugin": {withPod + "transformers:\n- |\n  apiVersion: a/v1\n  kind: Fn\n",
			`kustomization.yaml:4 input/render: plugin "Fn" is a program`},
		"plugin folder": {withPod + "validators: [a]\n-- a/kustomization.yaml --\nresources: [v.yaml]\n-- a/v.yaml --\n" +
			"apiVersion: a/v1\nkind: Fn\n", `a/v.yaml:1 input/render: plugin "Fn" is a program`},
		"helm chart": {withPod + "helmCharts:\n- {name: a, repo: https://charts.example}\n",
			"kustomization.yaml:3 input/render: the remote chart is not checked"},
		"missing chart": {withPod + "helmCharts:\n- name: a\n",
			`kustomization.yaml:3 input/render: the chart "a" is not in the charts' folder`},
		"panic": {withPod + "openapi: {path: s.json}\npatches: [{path: pod.yaml}]\n-- s.json --\n" +
			"{\"definitions\": 1}\n", "kustomization.yaml:1 input/render: kustomize fails: it crashed"},
		"log.Fatal": {top + "resources: [c.yaml]\nconfigMapGenerator: [{name: c, behavior: merge, literals: [a=b]}]\n" +
			"-- c.yaml --\n{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {'': x}}\n",
			"c.yaml:1 input/render: the key is empty"},
		"alias bomb": {top + "resources: [b.yaml]\n-- b.yaml --\na: &a [" + strings.Repeat("x,", 200) + "]\nb: &b [" +
			strings.Repeat("*a,", 200) +
			"]\nc: [" + strings.Repeat("*b,", 200) + "]\n", "input/limit"},
	} {
		t.Run(name, func(t *testing.T) {
			rendertest.Enter(t, test.files)
			unit := built(".")
			require.Len(t, unit.Problems, 1)
			assert.True(t, unit.Problems[0].LeavesOut)
			if strings.HasPrefix(test.files, withPod) {
				assert.Len(t, unit.Objects, 1)
			}
			assert.Contains(t, rendertest.Summary(unit.Problems[0]), test.want)
		})
	}
}

func TestNothingIsDownloaded(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	const config = "apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}"
	for _, entry := range []string{
		"resources: [URL/a.yaml]", "bases: [URL/org/repo//base]", "components: ['git::URL/org/repo']",
		"Resources: [URL/a.yaml]",
		"openapi: {path: URL/a}", "crds: [URL/a]", "configurations: [URL/a]", "patches: [{path: URL/a}]",
		"patchesJson6902: [{PATH: URL/a}]",
		"patchesStrategicMerge: [URL/a]", "replacements: [{path: URL/a}]", "transformers: [URL/a]", "generators: [URL/a]",
		"configMapGenerator: [{name: a, files: [k=URL/a]}]", "secretGenerator: [{name: a, env: URL/a}]",
		"transformers: ['{" + config + ", path: URL/a}']",
	} {
		t.Run(entry, func(t *testing.T) {
			rendertest.Enter(
				t,
				top+"resources: [a]\n-- a/kustomization.yaml --\nnamespace: a\n"+strings.ReplaceAll(
					entry,
					"URL",
					server.URL,
				)+"\n",
			)
			unit := built(".")
			require.Len(t, unit.Problems, 1)
			assert.Regexp(t, `^a/kustomization.yaml:2 input/render: the remote \w+ is not checked: it is not pinned`,
				rendertest.Summary(unit.Problems[0]))
		})
	}
	t.Run("a path that a patch writes", func(t *testing.T) {
		rendertest.Enter(
			t,
			top+"transformers: [a]\n-- a/c.yaml --\n{"+config+"}\n-- a/kustomization.yaml --\nresources: [c.yaml]\n"+
				"patches:\n- patch: '{"+config+", path: "+server.URL+"/a}'\n",
		)
		unit := built(".")
		require.Len(t, unit.Problems, 1)
		assert.Contains(t, rendertest.Summary(unit.Problems[0]), "never fetched")
	})
	t.Run("a kustomization that is also a generator's input", func(t *testing.T) {
		text := "resources: [" + server.URL + "/a]\nconfigMapGenerator: [{name: a, files: [kustomization.yaml]}]\n"
		rendertest.Enter(t, top+text)
		assert.Equal(t, text, rendertest.Named(t, built("."), "a").Document.Root.Get("data", "kustomization.yaml").Str())
	})
	assert.Zero(t, requests.Load())
}

func TestKustomizeErrorsQuoteNoSecret(t *testing.T) {
	const secret = top + "resources: [s.yaml]\nMORE\n-- s.yaml --\napiVersion: v1\nkind: Secret\nmetadata: {name: s}\n" +
		"stringData: {a: hunter2}\n"
	with := func(more string) string { return strings.Replace(secret, "MORE", more, 1) }
	for name, files := range map[string]string{
		"literal":        top + "secretGenerator: [{name: s, literals: [hunter2]}]\n",
		"other literal":  top + "secretGenerator: [{name: s, literals: [a=hunter2, b]}]\n",
		"env file":       top + "secretGenerator: [{name: s, envs: [e]}]\n-- e --\nA=hunter2\xff\n",
		"no name":        top + "resources: [s.yaml]\n-- s.yaml --\nkind: Secret\nstringData: {a: hunter2}\n",
		"no kind":        top + "resources: [s.yaml]\n-- s.yaml --\nstringData: {a: hunter2}\n",
		"bare text":      top + "resources: [s.yaml]\n-- s.yaml --\nhunter2\n",
		"inline patch":   with("patches: [{patch: 'stringData: {a: hunter2}'}]"),
		"no target":      with(`patches: [{patch: '[{"op": "add", "path": "/a", "value": "hunter2"}]'}]`),
		"patch and path": with("patches: [{path: s.yaml, patch: 'stringData: {a: hunter2}'}]"),
		"wrong node": with("patches: [{patch: '{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: " +
			"[hunter2]}'}]"),
		"replacement": with("replacements: [{source: {kind: Secret, fieldPath: stringData.a, options: {delimiter: x, " +
			"index: 5}}, targets: [{select: {kind: Secret}}]}]"),
		"through a value": with("replacements: [{source: {kind: Secret, fieldPath: stringData.a.b}, targets: [{select: " +
			"{kind: Secret}}]}]"),
		"env value": top + "resources: [p.yaml]\npatches: [{path: q.yaml}]\n" + strings.Replace(podFile, "pod", "p", 1) +
			"-- q.yaml --\n{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: {env: [{name: A, value: " +
			"hunter2}]}}}\n",
	} {
		t.Run(name, func(t *testing.T) {
			rendertest.Enter(t, files)
			unit := built(".")
			require.Len(t, unit.Problems, 1)
			assert.NotRegexp(
				t,
				"hunter|aHVudGVy|104 117|trellis-|\n",
				rendertest.Summary(unit.Problems[0]),
			)
		})
	}
}
