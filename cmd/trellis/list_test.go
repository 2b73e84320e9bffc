package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

const listItem = `# trellis:ignore pss-restricted/* -- old
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: a%d, annotations: {note: "PAD"}}
  spec:
    replicas: 2
    selector: {matchLabels: {app: a%d}}
    template:
      metadata: {labels: {app: a%d, version: 1}}
      spec:
        containers:
        - {name: a, image: "a:1", image: "a:2"}
`

// A list is read item by item once it is long, which padding makes it without moving a finding.
func TestALongListGetsTheFindingsAndFixesOfAShortOne(t *testing.T) {
	const padding = "ordinary text"
	plain := "apiVersion: v1\nitems:\n" + repeated(20, listItem) + "kind: List\n"
	asJSON := func(indent string) string {
		var value any
		require.NoError(t, yaml.Unmarshal([]byte(plain), &value))
		text, err := json.MarshalIndent(value, "", indent)
		require.NoError(t, err)
		return string(text)
	}
	const unusual = "- apiVersion: v1\n  kind: ConfigMap\n  metadata: {name: B}\n  data: {a: \"x\n- y\"}\n- 5\n"
	for name, text := range map[string]string{
		"plain":    plain,
		"crlf":     strings.ReplaceAll(plain, "\n", "\r\n"),
		"indented": "kind: List\napiVersion: v1\nitems:\n  " + strings.ReplaceAll(repeated(20, listItem), "\n", "\n  "),
		"typed": "apiVersion: apps/v1\nkind: DeploymentList\nitems:\n" +
			repeated(20, strings.Replace(listItem, "apiVersion: apps/v1\n  kind: Deployment\n  ", "", 1)),
		"quoted cut": strings.Replace(plain, "kind: List", unusual+"kind: List", 1),
		"aliases": strings.Replace(strings.Replace(plain, "replicas: 2", "replicas: &n 1", 1), "replicas: 2",
			"replicas: *n", 1),
		"json": asJSON("  "),
	} {
		t.Run(name, func(t *testing.T) {
			long := strings.Repeat(padding, 1200)
			outcomes := func(pad string) (findings []string, fixed string) {
				padded := strings.ReplaceAll(text, "PAD", pad)
				for _, f := range run(padded, "check", "--format", "json", "-").findings(t) {
					findings = append(findings, fmt.Sprint(f))
				}
				return findings, strings.ReplaceAll(run(padded, "fix", "-").stdout, pad, "PAD")
			}
			wantFindings, wantFixed := outcomes(padding)
			findings, fixed := outcomes(long)
			assert.Greater(t, len(findings), 60)
			assert.Equal(t, wantFindings, findings)
			assert.Equal(t, wantFixed, fixed)
			assert.NotEqual(t, text, fixed)
		})
	}
}

func TestABrokenItemOfALongListIsReported(t *testing.T) {
	text := "apiVersion: v1\nkind: List\nitems:\n" + repeated(1000, listItem) + "- a: b: c\n"
	got := run(text, "check", "--format", "concise", "-")
	assert.Contains(t, got.stdout, "-:12004:7: error input/syntax")
	assert.Contains(t, got.stdout, " in 1000 objects ")
}

// endless repeats a text for ever.
type endless string

func (e endless) Read(buffer []byte) (int, error) {
	return copy(buffer, strings.Repeat(string(e), len(buffer)/len(e)+1)), nil
}

func TestAnEndlessStreamIsRefusedAndNothingOfItIsPrinted(t *testing.T) {
	for stream, want := range map[endless]string{"---\na: b\n": "limit of 128 MiB", "a": "input/limit"} {
		got := runOn(stream, "fix", "-")
		assert.NotZero(t, got.status)
		assert.Contains(t, got.stderr, want)
		assert.Empty(t, got.stdout)
	}
}
