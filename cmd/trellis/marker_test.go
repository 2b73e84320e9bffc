package main

import (
	"bytes"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"github.com/trellis/trellis/internal/testkit"
)

// harmlessKeys is this test's own list of where a value may be shown: names, images and enums.
const harmlessKeys = ` image newTag digest serviceAccount hostname subdomain host hosts hostnames operator effect scheme
scope scopes medium procMount mountPropagation topologyKey whenUnsatisfiable matchLabelKeys mismatchLabelKeys mountPath
subPath fieldPath verbs resource resources operations sideEffects finalizers provisioner driver plural singular
categories schedule timeZone sessionAffinity protocol appProtocol cidr except ip ipFamilies clusterIP clusterIPs
externalIPs
loadBalancerSourceRanges whenDeleted whenScaled localhostProfile add drop key values user role level op
logLevel logFormat resourceLock bindAddress `

func isHarmlessPlace(keys []string) bool {
	key, parent := keys[len(keys)-1], keys[len(keys)-2]
	if slices.Contains([]string{"data", "stringData", "binaryData"}, parent) {
		return false
	}
	for _, ending := range strings.Fields("name namespace kind group version policy type mode strategy port class") {
		if strings.HasSuffix(strings.TrimSuffix(strings.ToLower(key), "s"), strings.TrimSuffix(ending, "s")) {
			return true
		}
	}
	return slices.Contains(strings.Fields(harmlessKeys), key) ||
		slices.Contains([]string{"labels", "matchLabels", "selector", "nodeSelector", "hostPath", "items"}, parent) ||
		key == "path" && parent == "serviceAccountToken" ||
		strings.Contains(key, "gardener.cloud/") || strings.Contains(key, "apparmor") || strings.HasPrefix(key, "helm.sh/")
}

// markerForms are values as people write them. Some are wrong for most fields, and so cause a finding.
var markerForms = []string{
	"WORD", "--password=WORD", "postgres://app:WORD@db/app", "Bearer WORD", "a b\nWORD: x\nWORD", "WORD: WORD",
	"-----BEGIN KEY-----\nWORD\n-----END KEY-----\n", `{"name": "WORD"}`, "é WORD", "- WORD", "abc,WORD", "${A}WORD",
}

// plant writes the marker in some comments, and in some string values that are not harmless.
func plant(t *rapid.T, node *yaml.Node, keys []string, inFlow bool) {
	switch {
	case node.Kind == yaml.ScalarNode:
		if node.Tag == "!!str" && !isHarmlessPlace(keys) && rapid.Bool().Draw(t, "plant") {
			node.Value = withSecrets(rapid.SampledFrom(markerForms).Draw(t, "form"))
			node.Style = rapid.SampledFrom([]yaml.Style{0, 0, yaml.DoubleQuotedStyle, yaml.FoldedStyle}).Draw(t, "style")
		}
		return
	case node.Kind != yaml.DocumentNode && rapid.IntRange(0, 11).Draw(t, "flow") == 11:
		node.Style = yaml.FlowStyle
	}
	inFlow = inFlow || node.Style == yaml.FlowStyle
	for i, child := range node.Content {
		if node.Kind != yaml.MappingNode {
			plant(t, child, keys, inFlow)
		} else if i%2 == 1 {
			plant(t, child, append(slices.Clip(keys), node.Content[i-1].Value), inFlow)
			if !inFlow && child.Kind == yaml.ScalarNode && rapid.IntRange(0, 3).Draw(t, "comment") == 3 {
				node.Content[i-1].HeadComment = "name: " + word
				child.LineComment = word
			}
		}
	}
}

// damage makes the slips of typing. It moves no line of a marker, which could turn that into a key.
func damage(t *rapid.T, text string) string {
	lines := strings.SplitAfter(text, "\n")
	for range rapid.IntRange(0, 2).Draw(t, "slips") {
		at := rapid.IntRange(0, len(lines)-1).Draw(t, "line")
		line := lines[at]
		slips := []string{
			line + line, strings.Replace(line, "\n", ": x\n", 1), strings.Replace(line, ": ", ": @", 1),
			strings.Replace(line, ": ", ": [", 1), strings.Replace(line, ": ", ": *", 1), strings.Replace(line, ":", "x:", 1),
		}
		if !strings.Contains(line, word) {
			slips = append(slips, " "+line, "\t"+line, strings.Replace(line, ": ", `: "`, 1))
		} else if !strings.Contains(line, ": ") || strings.HasPrefix(strings.TrimSpace(line), word) {
			slips = slips[:1]
		}
		lines[at] = rapid.SampledFrom(slips).Draw(t, "slip")
	}
	return strings.Join(lines, "")
}

func TestAMarkerOutsideHarmlessPlacesReachesNoOutput(t *testing.T) {
	samples := testkit.Read(t, "../../hack/apiserver/testdata/*.yaml")
	maps.Copy(samples, testkit.Read(t, "../../testdata/cases/[0-2]*.yaml"))
	maps.Copy(samples, testkit.Read(t, "../../testdata/faults/leaks/[ac]*.yaml"))
	var documents []string
	for _, name := range slices.Sorted(maps.Keys(samples)) {
		documents = append(documents, strings.Split(samples[name], "\n---\n")...)
	}
	policy := folderOf(t, map[string]string{"main.rego": "package main\ndeny contains sprintf(\"%v\", [input]) if true\n"})
	folder, history := t.TempDir(), t.TempDir()
	planted, unparsed := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		var text bytes.Buffer
		for range 4 {
			var doc yaml.Node
			err := yaml.NewDecoder(strings.NewReader(rapid.SampledFrom(documents).Draw(t, "document"))).Decode(&doc)
			if err == io.EOF { //nolint:errorlint // The decoder returns it bare.
				continue
			}
			require.NoError(t, err)
			plant(t, &doc, []string{"", ""}, false)
			written, err := yaml.Marshal(&doc)
			require.NoError(t, err)
			text.WriteString("---\n" + damage(t, string(written)))
		}
		planted += strings.Count(text.String(), word)
		file := filepath.Join(folder, "app.yaml")
		require.NoError(t, os.WriteFile(file, text.Bytes(), 0o666))
		require.NoError(t,
			os.WriteFile(filepath.Join(folder, "kustomization.yaml"), []byte("resources: [app.yaml]\n"), 0o666))
		commands := [][]string{
			{"fix", "--unsafe", "--diff", "-"}, {"default", "--diff", "-"}, {"check", "--write-baseline", "-", "-"},
			{"check", "--enable", "*", "--policy", policy, "-"}, {"check", "--enable", "*", "--format", "json", "-"},
			{"check", "--enable", "*", "--verbose", folder}, {"render", "-"}, {"render", "--format", "json", folder},
		}
		require.NotContains(t, survivalOf(t, file), word, "the survival of\n%s", &text)
		for _, command := range slices.Concat(commands, surviveCommands("-"), surviveCommands(folder)) {
			got := run(text.String(), command...)
			unparsed += strings.Count(got.stdout, "input/syntax")
			for line := range strings.Lines(got.stdout + got.stderr) {
				require.NotContains(t, line, word, "%s of\n%s", command, &text)
			}
		}
		files := map[string]string{"app.yaml": text.String()}
		if rapid.IntRange(0, 3).Draw(t, "diff") == 3 {
			for format, outcomes := range diffsOf(t, history, files, otherSecrets) {
				for _, got := range outcomes {
					require.NotContains(t, got.stdout+got.stderr, word, "diff as %s of\n%s", format, &text)
				}
			}
		}
	})
	require.Greater(t, planted, 100)
	require.Positive(t, unparsed)
}
