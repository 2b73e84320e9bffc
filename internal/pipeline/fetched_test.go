package pipeline_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/fix"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/render/rendertest"
	"github.com/trellis/trellis/internal/load/workspace"
	"github.com/trellis/trellis/internal/output/account"
	"github.com/trellis/trellis/internal/pipeline"
	"github.com/trellis/trellis/internal/settings"
	"github.com/trellis/trellis/internal/testkit"
)

const fetchedObjects = `apiVersion: v1
kind: Service
metadata: {name: theirs}
spec:
  # trellis:ignore schema/unknown-field -- no reason of the user's
  typee: ClusterIP
  ports: [{port: 80}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.shop.example}
spec:
  group: shop.example
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer}}}}
`

const (
	fetchedHost = "https://user:hunter2@h.example"
	widget      = "-- widget.yaml --\napiVersion: shop.example/v1\nkind: Widget\nmetadata: {name: w}\nsize: big\n"
	baseEntry   = "-- app/kustomization.yaml --\nresources:\n- " + fetchedHost
	chartEntry  = "- {name: c, version: 1.0.0, repository: '" + fetchedHost + "'}"
)

// fetchers name the same objects in each way, with the entry on their last line.
func fetchers() map[string]string {
	return map[string]string{
		"file":  baseEntry + "/o.yaml?token=hunter2",
		"base":  baseEntry + "/o/r?ref=v1",
		"chart": "-- app/kustomization.yaml --\nhelmCharts:\n" + strings.Replace(chartEntry, "repository", "repo", 1),
		"dependency": "-- app/Chart.yaml --\napiVersion: v2\nname: app\nversion: 1.0.0\ndependencies:\n" +
			chartEntry,
	}
}

// fetchedRequest has a new store each time.
func fetchedRequest(t *testing.T, path string) pipeline.Request {
	t.Helper()
	if _, err := exec.LookPath("helm"); err != nil {
		t.Skip("helm is not installed")
	}
	pinned := &rendertest.Pinned{}
	pinned.Add(t, remote.Source{Kind: remote.File, URL: fetchedHost + "/o.yaml?token=hunter2"}, fetchedObjects)
	pinned.Add(t, remote.Source{Kind: remote.Git, URL: fetchedHost + "/o/r", Version: "v1"},
		"-- kustomization.yaml --\nresources: [o.yaml]\n-- o.yaml --\n"+fetchedObjects)
	pinned.Add(t, remote.Source{Kind: remote.Chart, URL: fetchedHost, Name: "c", Version: "1.0.0"},
		"-- c/Chart.yaml --\n{apiVersion: v2, name: c, version: 1.0.0}\n-- c/templates/o.yaml --\n"+fetchedObjects)
	files, err := workspace.Disk("")
	require.NoError(t, err)
	return pipeline.Request{Files: files, Paths: []string{path}, Remote: pinned, Helm: "helm", Excerpts: true}
}

func checkFetched(t *testing.T, path string, context ...string) *account.Report {
	t.Helper()
	checker := testkit.Checker(t, settings.Layer{}, nil)
	checker.Settings.Context = context
	report, err := checker.Run(t.Context(), fetchedRequest(t, path))
	require.NoError(t, err)
	assert.NotRegexp(t, "hunter2|"+rendertest.StoreName, fmt.Sprint(report.Findings, report.Skipped, report.Unchecked))
	return report
}

func TestFindingInFetchedSource(t *testing.T) {
	for name, files := range fetchers() {
		t.Run(name, func(t *testing.T) {
			rendertest.Enter(t, files)
			report := checkFetched(t, ".")
			require.Equal(t, []string{"schema/unknown-field"}, testkit.Rules(report.Findings))
			found := report.Findings[0]
			assert.Equal(t, strings.Count(files, "\n"), found.Line)
			assert.Regexp(t, `^https://h\.example/.*o\.yaml.*, line 6$`, found.Remote)
			assert.Empty(t, report.Unchecked)
			assert.Equal(t, 1, report.Summary.Files)
			assert.Equal(t, []result.Finding{found}, checkFetched(t, ".").Findings, "with another store")

			outcome, err := fix.Plan(t.Context(), testkit.Checker(t, settings.Layer{}, nil), fetchedRequest(t, "."), nil, true)
			require.NoError(t, err)
			assert.Empty(t, outcome.Files)

			rendertest.Enter(t, files+" # trellis:ignore schema/unknown-field -- reported upstream")
			assert.Empty(t, checkFetched(t, ".").Findings)
		})
	}
}

func TestContextHasFetchedDefinitions(t *testing.T) {
	for name, files := range fetchers() {
		t.Run(name, func(t *testing.T) {
			rendertest.Enter(t, widget+files)
			alone := checkFetched(t, "widget.yaml", ".").Findings
			require.Equal(t, []string{"schema/type"}, testkit.Rules(alone))
			assert.Contains(t, checkFetched(t, ".").Findings, alone[0])
		})
	}
}
