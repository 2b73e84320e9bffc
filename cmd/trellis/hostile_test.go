package main

import (
	"encoding/json"
	"encoding/xml"
	"net"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const hostile = "a\x1b[2J\a\u009b\u202e\r\n::error::b\n##[group]<script>]]>`|%0A"

var codeSpans = regexp.MustCompile("`` .*? ``|``.*?``|`[^`\n]*`")

func assertInert(t *testing.T, shown string, command ...string) {
	t.Helper()
	require.NotEmpty(t, shown, command)
	assert.False(t, strings.ContainsAny(shown, "\x1b\a\r\u009b\u202e"), "%q: %q", command, shown)
	assert.NotRegexp(t, `(?m)^\s*::error::|##\[`, shown, command)
}

func TestNamesStayText(t *testing.T) {
	name := strconv.Quote(hostile)
	text := "# \u202e\n{apiVersion: v1, kind: Pod, metadata: {name: " + name + ", labels: {a: 1}}, " + name +
		": 1, spec: {containers: [{name: " + name + ", image: \"\u202e\"}]}}\n"
	file := "<b>`.yaml"
	if runtime.GOOS != "windows" {
		file = hostile + ".yaml"
	}
	t.Chdir(folderOf(t, map[string]string{file: text, "foreign" + file: "a: 1\n"}))
	for _, command := range append(reportingCommands(), []string{"check", "missing" + file}, []string{"explain"}) {
		if command[0] != "check" {
			command = append(command, file)
		}
		got := run("", command...)
		assertInert(t, got.stdout+got.stderr, command...)
		switch format := command[len(command)-1]; format {
		case "json", "sarif", "gitlab":
			assert.True(t, json.Valid([]byte(got.stdout)), format)
		case "junit":
			require.NoError(t, xml.Unmarshal([]byte(got.stdout), new(struct{})))
			assert.NotContains(t, got.stdout, "<script>")
		case "markdown":
			assert.NotContains(t, codeSpans.ReplaceAllString(got.stdout, ""), "<")
		}
	}
}

// proseOf returns what Markdown has outside its code, and outside the tags of a collapsible section.
func proseOf(markdown string) string {
	var prose strings.Builder
	fence := ""
	for line := range strings.Lines(markdown) {
		switch {
		case fence != "":
			if strings.HasPrefix(strings.TrimSpace(line), fence) {
				fence = ""
			}
		case strings.HasPrefix(line, "```"):
			fence = strings.TrimSuffix(line, "diff\n")
		default:
			prose.WriteString(codeSpans.ReplaceAllString(line, ""))
		}
	}
	return regexp.MustCompile("</?(details|summary)>").ReplaceAllString(prose.String(), "")
}

func TestADiffKeepsTextAsText(t *testing.T) {
	text := strconv.Quote(hostile + "\n```\n````\n</details>@all [a](b) one")
	name := strconv.Quote(hostile)
	overlay := "@all"
	if runtime.GOOS != "windows" {
		overlay += "<b>`\x1b"
	}
	files := map[string]string{
		overlay + "/kustomization.yaml": "resources: [a.yaml]\n",
		overlay + "/a.yaml":             "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: one}}\n",
		overlay + ".yaml":               "apiVersion: v1\nkind: Pod\nmetadata: [one\n",
		"b.yaml": "{apiVersion: a.example/v1, kind: W, metadata: {name: " + name + "}, " + text + ": " + text +
			", a: " + text + ", " + name + ": [{name: " + name + ", b: one}]}\n",
	}
	folder := t.TempDir()
	outcomes := diffsOf(t, folder, files, strings.NewReplacer("one", "two"))
	const revision = "<b>@all"
	if runtime.GOOS != "windows" {
		require.NoError(t, exec.Command("git", "-C", folder, "branch", revision).Run())
		for _, command := range [][]string{{"diff", revision}, {"check", "--since", revision}} {
			got := run("", append(command, folder, "--format", "markdown")...)
			outcomes["markdown"] = append(outcomes["markdown"], got)
		}
	}
	for format, all := range outcomes {
		for _, got := range all {
			assertInert(t, got.stdout+got.stderr, format)
			assert.Contains(t, got.stdout, "@all")
			assert.True(t, format != "json" || json.Valid([]byte(got.stdout)))
			if format == "markdown" {
				assert.NotRegexp(t, `[<@\[]`, proseOf(got.stdout))
			}
		}
	}
}

func TestNoNetwork(t *testing.T) {
	var connections atomic.Int64
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	server.Start()
	defer server.Close()

	const crd = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
  metadata: {name: ws.a.example}, spec: {group: a.example,
  scope: Cluster, names: {kind: W, plural: ws}, versions: [{name: v1, served: true, storage: true,
  schema: {openAPIV3Schema: {$schema: "URL/meta", type: object,
  properties: {spec: {$ref: "URL/s.json"}, size: {type: integer}}}}}]}}
---
{apiVersion: a.example/v1, kind: W, metadata: {name: a}, spec: {}}
`
	policy := func(call string) map[string]string {
		return map[string]string{
			".trellis.yaml": "{version: 1, policies: [.]}", "main.rego": "package main\ndeny contains \"x\" if " + call,
		}
	}
	for name, test := range map[string]struct {
		files map[string]string
		want  string
	}{
		"CRD":         {map[string]string{"crd.yaml": crd}, "in 3 objects"},
		"remote file": {map[string]string{"kustomization.yaml": "resources: [URL/a.yaml]"}, "coverage/unrendered"},
		"remote base": {map[string]string{"kustomization.yaml": "resources: ['URL/org/repo.git//base?ref=v1']"},
			"coverage/unrendered"},
		"remote patch": {map[string]string{"kustomization.yaml": "{resources: [pod.yaml], patches: [{path: " +
			"URL/p.yaml}]}"}, "coverage/unrendered"},
		"remote schema": {map[string]string{"kustomization.yaml": "{resources: [pod.yaml], openapi: {path: URL/s.json}}"},
			"coverage/unrendered"},
		"remote chart": {map[string]string{"kustomization.yaml": "helmCharts: [{name: a, repo: URL}]"},
			"coverage/unrendered"},
		"remote settings": {map[string]string{".trellis.yaml": "{version: 1, policies: [URL/p], baseline: URL/b}"},
			"policy: stat"},
		"http.send":       {policy(`http.send({"method": "get", "url": "URL"})`), "main.rego:2"},
		"policy's schema": {policy(`json.match_schema(input, {"$ref": "URL/s.json"})`), "main.rego:2"},
		"values schema": {map[string]string{
			"Chart.yaml": "{apiVersion: v2, name: a, version: 1.0.0}", "values.schema.json": `{"$ref": "URL/s.json"}`,
			"templates/pod.yaml": fixture(t, "pod.yaml"),
		}, "pss-baseline/host-namespaces"},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := exec.LookPath("helm"); err != nil && test.files["Chart.yaml"] != "" {
				t.Skip("needs helm")
			}
			files := map[string]string{"pod.yaml": fixture(t, "pod.yaml")}
			for file, text := range test.files {
				files[file] = strings.ReplaceAll(text, "URL", server.URL)
			}
			t.Chdir(folderOf(t, files))
			got := run("", "check")
			assert.Contains(t, got.stdout+got.stderr, test.want)
			run("", "fix", "--diff")
			for _, command := range surviveCommands() {
				run("", command...)
			}
			survivalOf(t, ".")
			for file := range files {
				run("", "default", file)
			}
			assert.Zero(t, connections.Swap(0))
		})
	}
}
