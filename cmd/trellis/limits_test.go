//go:build linux

package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/read"
)

// capped runs trellis in a process that the kernel ends at 2 GiB of data or after so many seconds of processor
// time, which other load does not use up.
func capped(t *testing.T, seconds int, args ...string) outcome {
	t.Helper()
	if raceDetector {
		t.Skip("the race detector multiplies time and memory")
	}
	var stdout, stderr bytes.Buffer
	script := fmt.Sprintf(`ulimit -d %d && ulimit -t %d && GOMAXPROCS=2 exec trellis "$@"`, 2<<20, seconds)
	command := exec.CommandContext(t.Context(), "sh", append([]string{"-c", script, "sh"}, args...)...)
	command.Stdout, command.Stderr = &stdout, &stderr
	err := command.Run()
	require.Contains(t, []int{0, 1}, command.ProcessState.ExitCode(), "%v %v: %.300s", args, err, &stderr)
	return outcome{command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// padded fills a document up to the size with comments.
func padded(text string, size int) string {
	line := "#" + strings.Repeat("x", 1022) + "\n"
	text += strings.Repeat(line, (size-len(text))/len(line))
	return text + strings.Repeat("\n", size-len(text))
}

func repeated(count int, format string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(strings.ReplaceAll(format, "%d", fmt.Sprint(i)))
	}
	return text.String()
}

func TestLimits(t *testing.T) {
	pod := fixture(t, "pod.yaml")
	// The root and the status are two levels.
	nested := func(depth int) string {
		return pod + "status:\n  x: " + strings.Repeat("[", depth-2) + strings.Repeat("]", depth-2) + "\n"
	}
	aliased := func(copies int) string {
		return pod + "x: &a " + strings.Repeat("a", 4096) + "\ny: [" + strings.Repeat("*a,", copies) + "]\n"
	}
	bundled := func(size int) string { return filled(t, "bundle.yaml", compressed(padded(pod, size))) }
	inBundles := func(depth int) string {
		text := pod
		for range depth {
			text = filled(t, "bundle.yaml", compressed(text))
		}
		return text
	}
	for name, limit := range map[string]struct {
		input       func(int) string
		under, over int
	}{
		"document": {func(size int) string { return padded(pod, size) }, tree.MaxBytes, tree.MaxBytes + 1},
		"bundle":   {bundled, tree.MaxBytes, tree.MaxBytes + 1},
		"depth":    {nested, tree.MaxDepth, tree.MaxDepth + 1},
		"aliases":  {aliased, 194, 200},
		"bundle objects": {func(count int) string {
			return filled(t, "bundle.yaml", compressed(pod+strings.Repeat("---\na: b\n", count-1)))
		}, read.MaxBundleDocuments, read.MaxBundleDocuments + 1},
		"bundle depth": {inBundles, 8, 9},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			under := capped(t, 30, "check", "--format", "json", fileOf(t, limit.input(limit.under))).rules(t)
			assert.Contains(t, under, "pss-baseline/host-namespaces")
			assert.NotContains(t, under, "input/limit")
			over := fileOf(t, limit.input(limit.over))
			for _, command := range []string{"check", "fix", "default"} {
				got := capped(t, 10, command, over)
				assert.Equal(t, 1, got.status, command)
				assert.Contains(t, got.stdout+got.stderr, "input/limit", command)
			}
		})
	}
}

// aliasBomb is a few keys that would expand to more values than any memory holds.
func aliasBomb() string {
	laughs := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := range 30 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
	}
	return laughs
}

func TestEveryCommandRefusesABombOnEitherSideOfAChange(t *testing.T) {
	bomb := fixture(t, "pod.yaml") + aliasBomb()
	files := "-- a.yaml --\n" + bomb + "-- app/a.yaml --\n" + bomb
	enterChange(t, "-- clusters/prod/sync.yaml --\n"+fluxKustomization+"\n"+files, strings.ReplaceAll(files, "x,", "y,"))
	for _, command := range offlineCommands() {
		if command[len(command)-1] == "json" {
			got := capped(t, 10, command...)
			assert.Contains(t, got.stdout+got.stderr, "aliases", command)
		}
	}
	assert.Contains(t, capped(t, 10, "fetch", "--schema-location", "default").stdout, "Not everything could be read")
}

func TestBombs(t *testing.T) {
	laughs := aliasBomb()
	large := compressed(padded("", tree.MaxBytes/4))
	for name, text := range map[string]string{
		"aliases":                  fixture(t, "pod.yaml") + laughs,
		"aliases in a bundle":      filled(t, "bundle.yaml", compressed(laughs)),
		"aliases in configuration": filled(t, "configmap.yaml", fmt.Sprintf("%q", fixture(t, "configuration.yaml")+laughs)),
		"open brackets":            strings.Repeat("[", 1<<20),
		"nested JSON":              strings.Repeat(`{"a":`, 5000) + "1" + strings.Repeat("}", 5000),
		"nested items":             strings.Repeat("- ", 1<<18) + "x\n",
		"many keys of a bundle":    filled(t, "bundle.yaml", large) + repeated(20, "  k%d.br: "+large+"\n"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			assert.Contains(t, capped(t, 10, "check", "--format", "json", fileOf(t, text)).rules(t), "input/limit")
		})
	}
	t.Run("in an overlay", func(t *testing.T) {
		folder := folderOf(t, map[string]string{
			"kustomization.yaml": "resources: [pod.yaml]\n", "pod.yaml": fixture(t, "pod.yaml") + laughs,
		})
		assert.Equal(t, 1, capped(t, 10, "check", folder).status)
	})
	t.Run("endless input", func(t *testing.T) {
		for _, command := range []string{"check", "default"} {
			assert.Equal(t, 1, capped(t, 10, command, "/dev/zero").status)
		}
	})
}

// These are case 33 and its kin. Each would take many times its cap if time grew with the square of the input.
func TestLargeInputs(t *testing.T) {
	const (
		configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"
		canary    = "---\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: canary}, spec: {template: {spec: " +
			"{containers: [{name: a, securityContext: {privileged: true}}]}}}}\n"
	)
	configuration := "    " + strings.ReplaceAll(fixture(t, "configuration.yaml"), "\n", "\n    ") + "\n"
	for name, text := range map[string]string{
		"long line": configMap + "data: {a: " + strings.Repeat("x", 200_000) + "}\n",
		"long stream": repeated(12_000,
			"---\n"+strings.Replace(configMap, "name: a", "name: a%d", 1)+"data: {a: "+strings.Repeat("x", 1000)+"}\n"),
		"list": "apiVersion: v1\nkind: List\nitems:\n" +
			repeated(20_000, "- {apiVersion: v1, kind: ConfigMap, metadata: {name: A%d}}\n"),
		"findings in a map": configMap + "data:\n" + repeated(80_000, "  k %d: v\n"),
		"findings on line":  configMap + "data: {" + repeated(80_000, "k %d: v, ") + "}\n",
		"comments":          configMap + "data:\n" + repeated(80_000, "  k %d: v # trellis:ignore api/invalid -- old\n"),
		"embedded findings": configMap + "data:\n  a: |\n" + configuration + repeated(40_000, "    k%d: 1\n"),
		"many embedded":     configMap + "data:\n" + repeated(15_000, "  a%d: |\n"+configuration+"    k: 1\n"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			assert.Contains(t, capped(t, 6, "check", fileOf(t, text+canary)).stdout, "pss-baseline/privileged")
		})
	}
	t.Run("findings in an overlay", func(t *testing.T) {
		folder := folderOf(t, map[string]string{
			"kustomization.yaml": "resources: [a.yaml]\n", "a.yaml": configMap + "data:\n" + repeated(8000, "  k %d: v\n") +
				canary,
		})
		assert.Contains(t, capped(t, 6, "check", folder).stdout, "pss-baseline/privileged")
	})
}

func TestLimitsOfSurvive(t *testing.T) {
	const spread = "      topologySpreadConstraints: [{topologyKey: kubernetes.io/hostname, maxSkew: 1,\n" +
		"        whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: cart}}}]\n"
	workload := func(replicas string) string {
		return fileOf(t, strings.Replace(fixture(t, "deployment.yaml"), "replicas: 3", "replicas: "+replicas, 1)+spread)
	}
	shown := func(args ...string) string { return capped(t, 20, append([]string{"survive"}, args...)...).stdout }
	assert.Contains(t, shown("--nodes-per-zone", "100", workload("5000")), "5000  Deployment shop/cart")
	assert.Contains(t, shown("--nodes-per-zone", "100", "--zones", "a,b,c,d", workload("5000")), "over the limit")
	assert.Contains(t, shown(workload("2000000000")), "Not judged: 1 unknown")

	zones := func(count int) string { return strings.TrimSuffix(repeated(count, "z%d,"), ",") }
	assert.Contains(t, shown("--nodes-per-zone", "100", "--zones", zones(32), workload("3")), "Assumed: 32 zones")
	assert.Equal(t, outcome{2, "", "trellis: there are 33 zones, and the limit is 32\n"},
		run("", "survive", "--zones", zones(33), workload("3")))
	namespace := fileOf(t, `{apiVersion: v1, kind: Namespace, metadata: {name: shop,
  labels: {high-availability-config.resources.gardener.cloud/consider: "true"},
  annotations: {high-availability-config.resources.gardener.cloud/zones: "`+zones(5000)+`"}}}`)
	assert.Contains(t, shown(namespace, workload("3")), "it has 5000 zones, and the limit is 32")
}
