package main

import (
	"cmp"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The secrets of these tests. Each input has a finding, or a fix, on or beside the line that holds one.
const (
	word   = "hunter2xyz"
	number = "86753091"
)

func assertNoSecret(t *testing.T, text string, command []string) {
	t.Helper()
	for _, secret := range []string{word, number, encoded(word)[:12]} {
		assert.NotContains(t, text, secret, command)
	}
}

func assertNeverShown(t *testing.T, path string, flags ...string) {
	t.Helper()
	baseline := filepath.Join(t.TempDir(), "baseline")
	for _, command := range append(reportingCommands(), []string{"check", "--write-baseline", baseline}) {
		if command[0] != "survive" {
			command = append(command, flags...)
		}
		got := run("", append(command, path)...)
		assertNoSecret(t, got.stdout+got.stderr, command)
	}
	assertNoSecret(t, survivalOf(t, path), nil)
	text, err := os.ReadFile(baseline)
	require.NoError(t, err)
	assert.Contains(t, string(text), "\n- ", "the input should have findings")
	assertNoSecret(t, string(text), nil)
	for format, outcomes := range diffsOf(t, t.TempDir(), filesAt(t, path), otherSecrets, flags...) {
		for _, got := range outcomes {
			assertNoSecret(t, got.stdout+got.stderr, []string{"diff", format})
		}
	}
}

// otherSecrets changes each secret to one that is found by the same search.
var otherSecrets = strings.NewReplacer(word, word+"q", number, number+"7", encoded(word), encoded(word+"q"))

// filesAt reads a file, or those of a folder.
func filesAt(t *testing.T, path string) map[string]string {
	t.Helper()
	files := map[string]string{}
	require.NoError(t, filepath.WalkDir(path, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(file)
		files[cmp.Or(strings.TrimPrefix(file, path), entry.Name())] = string(text)
		return err
	}))
	return files
}

func withSecrets(text string) string {
	return strings.NewReplacer("WORD", word, "NUMBER", number, "BASE64", encoded(word)).Replace(text)
}

func TestSecretDataIsNeverShown(t *testing.T) {
	const head = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\n"
	for name, text := range map[string]string{
		"not base64":         head + "data:\n  password: WORD!\n",
		"number":             head + "stringData:\n  pin: NUMBER\n  password: WORD\n",
		"flow":               head + "stringData: {a: WORD, pin: NUMBER, b: 'WORD'}\n",
		"flow without space": head + "stringData: {password:WORD}\n",
		"json": `{"apiVersion":"v1","kind":"Secret","metadata":{"name":"D ` +
			`B"},"data":{"a":"BASE64","pin":NUMBER}}`,
		"block scalar":  head + "stringData:\n  key: |\n    WORD\n    WORD\n  pin: NUMBER\n  more: >-\n    WORD\n",
		"several lines": head + "stringData:\n  key: \"a\n    WORD\"\n  pin: NUMBER\n",
		"alias": "apiVersion: v1\nkind: Secret\nmetadata: {name: D B, annotations: {a: &p WORD}}\n" +
			"stringData: {a: *p}\n",
		"merge":             head + "x: &m {a: WORD}\nstringData: {<<: *m, pin: NUMBER}\n",
		"other line breaks": head + "x: \"a\u2028b\u0085c\"\ny: 1\nz: 1\nstringData:\n  a: WORD\n  b: WORD\n",
		"read as null":      head + "stringData:\n  a: &WORD\n  b: #WORD\n  pin: NUMBER\n",
		"read as a tag":     head + "stringData:\n  a: !WORD\n  pin: NUMBER\n",
		"read as an alias":  head + "stringData:\n  a: *WORD\n",
		"commented out":     head + "stringData:\n  # old: WORD\n  pin: NUMBER\n",
		"scalar data":       head + "data: WORD\n",
		"env file":          head + "stringData:\n  TOKEN=WORD\n",
		"list":              head + "stringData:\n- WORD\n- password: WORD\n",
		"misspelt key":      head + "stringdata: {a: WORD}\ndat: {a: BASE64}\n",
		"misspelt kind":     "{apiVersion: v1, kind: Secrte, metadata: {name: db}, data: {a: BASE64}}\n",
		"no kind":           "{apiVersion: v1, knd: Secret, metadata: {name: db}, data: {a: BASE64}}\n",
		"misplaced":         "apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\n  data: {a: BASE64}\n",
		"typed list":        "{apiVersion: v1, kind: SecretList, items: [{metadata: {name: D B}, data: {a: BASE64}}]}\n",
		"repeated key":      head + "stringData:\n  a: WORD\n  a: WORD\n",
		"unparsable":        head + "stringData:\n  a: WORD: WORD\n",
		"unclosed":          head + "stringData:\n  a: \"WORD\n",
		"bad escape":        head + "stringData:\n  a: \"\\qWORD\"\n",
		"unparsable json":   `{"apiVersion":"v1","kind":"Secret","data":{"a":"BASE64" "b":1}}`,
		"docker config":     head + "type: kubernetes.io/dockerconfigjson\nstringData:\n  .dockerconfigjson: WORD\n",
		"last applied": "{apiVersion: v1, kind: Secret, metadata: {name: D B, annotations: {a/original: " +
			"'{\"kind\":\"Secret\",\"data\":{\"a\":\"BASE64\"}}'}}}\n",
		"in a bundle": filled(t, "bundle.yaml",
			compressed(withSecrets(head+"stringData: {pin: NUMBER}\ndata: {a: WORD!}\n"))),
		"configuration": head + "stringData:\n  c: |\n    apiVersion: scheduler.config.gardener.cloud/v1alpha1\n" +
			"    kind: SchedulerConfiguration\n    token: WORD\n",
	} {
		t.Run(name, func(t *testing.T) { assertNeverShown(t, fileOf(t, withSecrets(text))) })
	}
}

func TestEnvValuesAreNeverShown(t *testing.T) {
	// The webhook and the fixes both write just below the last container.
	const head = `apiVersion: apps/v1
kind: Deployment
metadata: {name: a, labels: {high-availability-config.resources.gardener.cloud/type: server}}
spec:
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      containers:
      - name: a
        `
	for name, text := range map[string]string{
		"block":              "env:\n- name: API_TOKEN\n  value: WORD",
		"flow":               "env: [{name: API_TOKEN, value: WORD}, {name: API_TOKEN, value: \"WORD\"}]",
		"flow without space": "env: [{name: A, value:WORD}]",
		"number":             "env: [{name: PIN, value: NUMBER}]",
		"block scalar":       "env:\n- name: API_TOKEN\n  value: |\n    WORD\n    WORD",
		"alias":              "args: [&p WORD]\nenv: [{name: API_TOKEN, value: *p}]",
		"misspelt value":     "env: [{name: A, vaule: WORD}]",
		"misspelt env":       "evn: [{name: A, value: WORD}]",
		"as a map":           "env: {API_TOKEN: WORD}",
		"as entries":         "env: [{API_TOKEN: WORD}]",
		"as strings":         "env: [API_TOKEN=WORD]",
		"in the name":        "env: [{name: API_TOKEN=WORD}, {name: API_TOKEN=WORD}]",
		"in valueFrom":       "env: [{name: A, valueFrom: WORD}]",
		"beside valueFrom":   "env: [{name: A, value: WORD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]",
		"misindented":        "env:\n- name: A\nvalue: WORD",
		"repeated key":       "env: [{name: A, value: WORD, value: WORD}]",
		"unparsable":         "env:\n- name: A\n  value: WORD: WORD",
	} {
		t.Run(name, func(t *testing.T) {
			assertNeverShown(t, fileOf(t, withSecrets(head+strings.ReplaceAll(text, "\n", "\n        ")+"\n")))
		})
	}
}

func TestRenderedSecretsAreNeverShown(t *testing.T) {
	const patches = "resources: [pod.yaml]\npatches:\n- target: {kind: Pod}\n  "
	const add = "[{op: add, path: /spec/containers/0/env, value: [{name: API_TOKEN, value: WORD}]}]"
	for name, files := range map[string][2]string{
		"generator":         {"secretGenerator: [{name: D B, literals: [a=WORD]}]", ""},
		"broken literal":    {"secretGenerator: [{name: db, literals: [WORD]}]", ""},
		"repeated literal":  {"secretGenerator: [{name: db, literals: [a=WORD, a=WORD]}]", ""},
		"misspelt literals": {"secretGenerator: [{name: db, literal: [a=WORD]}]", ""},
		"env file":          {"secretGenerator: [{name: db, envs: [other.txt]}]", "a b=WORD\n\xff=WORD\n"},
		"inline patch":      {patches + "patch: " + strconv.Quote(add), ""},
		"patch file":        {patches + "path: other.txt", add},
		"failing patch": {patches + "path: other.txt",
			"[{op: replace, path: /spec/containers/4/env/0/value, value: WORD}]"},
		"merge patch": {patches + "path: other.txt", "{apiVersion: v1, kind: Pod, metadata: {name: agent}, spec: " +
			"{containers: [{name: main, env: [{name: PIN, value: NUMBER}]}]}}"},
		"broken resource": {"resources: [other.txt]", "{apiVersion: v1, kind: Secret, stringData: {a: WORD}}"},
	} {
		t.Run(name, func(t *testing.T) {
			assertNeverShown(t, folderOf(t, map[string]string{
				"kustomization.yaml": withSecrets(files[0]) + "\n", "other.txt": withSecrets(files[1]),
				"pod.yaml": fixture(t, "pod.yaml"),
			}))
		})
	}
	t.Run("chart", func(t *testing.T) {
		if _, err := exec.LookPath("helm"); err != nil {
			t.Skip("needs helm")
		}
		assertNeverShown(t, folderOf(t, map[string]string{
			"Chart.yaml":  "{apiVersion: v2, name: a, version: 1.0.0}\n",
			"values.yaml": withSecrets("pin: WORD\n"),
			"templates/s.yaml": withSecrets("apiVersion: v1\nkind: Secret\nmetadata: {name: db}\ndata:\n" +
				"  a: {{ .Values.pin }}\n  b: WORD\n"),
		}))
	})
}

func TestOwnPoliciesShowNoSecret(t *testing.T) {
	policy := folderOf(t, map[string]string{"main.rego": `package main
deny contains sprintf("%v", [input]) if true
deny contains base64.decode(input.data.a) if true
`})
	file := fileOf(t, withSecrets(`{apiVersion: v1, kind: Secret, metadata: {name: db},
  data: {a: BASE64}, stringData: {b: "x\nWORD"}}
---
{apiVersion: v1, kind: Pod, metadata: {name: checkout},
  spec: {containers: [{name: a, image: a, env: [{name: A, value: WORD}, {name: B, value: checkout}]}]}}
`))
	assertNeverShown(t, file, "--policy", policy)
	assert.Contains(t, run("", "check", "--policy", policy, file).stdout, `"name": "checkout"`)
}
