package pipeline_test

import (
	"bytes"
	"encoding/base64"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/load"
	"github.com/trellis/trellis/internal/load/workspace"
	"github.com/trellis/trellis/internal/output/account"
	"github.com/trellis/trellis/internal/testkit"

	"github.com/andybalholm/brotli"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/trellis/trellis/internal/pipeline"
	"github.com/trellis/trellis/internal/settings"
)

const privileged = `apiVersion: apps/v1
kind: Deployment
metadata: {name: canary}
spec:
  selector: {matchLabels: {app: canary}}
  template:
    metadata:
      labels: {app: canary}
    spec:
      containers:
      - name: main
        image: canary:1
        securityContext:
          privileged: true
`

func newChecker(f *testing.F) *pipeline.Checker {
	f.Helper()
	return testkit.Checker(
		f,
		settings.Layer{Enable: []string{"*/*"}, Zones: []string{"a", "b"}},
		nil,
	)
}

func checkStream(t *testing.T, checker *pipeline.Checker, text string) *account.Report {
	t.Helper()
	report, err := checker.Run(t.Context(), pipeline.Request{
		Files:    workspace.Empty(),
		Paths:    []string{load.Stdin},
		Stdin:    strings.NewReader(text),
		Excerpts: true,
		Repairs:  true,
	})
	require.NoError(t, err)
	for _, f := range report.Findings {
		require.True(
			t,
			f.Line > 0 && f.Column > 0 && f.Message != "" && f.Fingerprint != "",
			"%+v",
			f,
		)
	}
	return report
}

// assertNoSilentPass wants a privileged container reported, or else what kept it from being read, unless a comment
// accepts that.
func assertNoSilentPass(t *testing.T, report *account.Report) {
	t.Helper()
	assert.True(
		t,
		report.Summary.Excepted > 0 ||
			slices.ContainsFunc(report.Findings, func(f result.Finding) bool {
				family, _, _ := strings.Cut(f.Rule, "/")
				return f.Rule == "pss-baseline/privileged" || family == "input" ||
					family == "schema"
			}),
		"%+v",
		report.Findings,
	)
}

// assertCanaryIsRead wants the finding on the canary itself.
func assertCanaryIsRead(t *testing.T, report *account.Report) {
	t.Helper()
	assert.True(t, slices.ContainsFunc(report.Findings, func(f result.Finding) bool {
		return f.Rule == "pss-baseline/privileged" && f.Object.Name == "canary"
	}), "%+v", report.Findings)
}

// isPrivilegedDeployment asks kubectl's reader, which shares no code with trellis's.
func isPrivilegedDeployment(text string) bool {
	var value any
	if yaml.Unmarshal([]byte(text), &value) != nil {
		return false
	}
	at := func(value any, keys ...string) any {
		for _, key := range keys {
			entries, _ := value.(map[string]any)
			value = entries[key]
		}
		return value
	}
	containers, _ := at(value, "spec", "template", "spec", "containers").([]any)
	return at(value, "apiVersion") == "apps/v1" && at(value, "kind") == "Deployment" &&
		slices.ContainsFunc(containers, func(container any) bool {
			return at(container, "securityContext", "privileged") == true
		})
}

func FuzzStream(f *testing.F) {
	cases, err := filepath.Glob("../../testdata/cases/*.yaml")
	require.NoError(f, err)
	for _, file := range append(cases, "../../testdata/cases/44-gcm-silent-typos/in-configmap.yaml") {
		text, err := os.ReadFile(file)
		require.NoError(f, err)
		f.Add(string(text))
	}
	f.Add(privileged)
	f.Add("---\n# Source: a/templates/b.yaml\n# trellis:ignore ha/* -- r\n" + privileged)
	f.Add(`{"apiVersion":"v1","kind":"PodList","items":[{"metadata":{"name":"a"},` +
		`"spec":{"containers":[{"env":[{"name":"a=b"}]}]}},null]}`)
	f.Add("apiVersion: v1\nkind: Secret\nmetadata: &m {name: a}\nstringData:\n  <<: *m\n  a: |\n" +
		"    b # trellis:ignore api/* -- r\nsops: {mac: x}\n")
	checker := newChecker(f)
	f.Fuzz(func(t *testing.T, text string) {
		if report := checkStream(t, checker, text); isPrivilegedDeployment(text) {
			assertNoSilentPass(t, report)
		}
		// Whatever stands before a document, it is still read. A byte order mark would change its encoding.
		assertCanaryIsRead(t, checkStream(t, checker, "#\n"+text+"\n---\n"+privileged))
	})
}

// FuzzBundle takes the bytes as a bundle's compressed data, and then as its content.
func FuzzBundle(f *testing.F) {
	compress := func(text string) []byte {
		var packed bytes.Buffer
		writer := brotli.NewWriterLevel(&packed, 1)
		_, _ = writer.Write([]byte(text)) // A buffer does not fail.
		_ = writer.Close()
		return packed.Bytes()
	}
	bundle := func(data []byte) string {
		return "{apiVersion: v1, kind: Secret, metadata: {name: a}, data: {data.yaml.br: '" +
			base64.StdEncoding.EncodeToString(data) + "'}}\n"
	}
	whole := compress(privileged)
	for _, seed := range [][]byte{nil, whole, []byte(privileged), []byte(bundle(whole)), slices.Concat(whole, whole)} {
		f.Add(seed)
	}
	checker := newChecker(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		checkStream(t, checker, bundle(data))
		packed := compress("#\n" + string(data) + "\n---\n" + privileged)
		assertCanaryIsRead(t, checkStream(t, checker, bundle(packed)))
		cutShort := packed[:1+len(data)%(len(packed)-1)]
		assertNoSilentPass(t, checkStream(t, checker, bundle(cutShort)))
	})
}
