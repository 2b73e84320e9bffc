package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// enter writes the case to a new folder, goes there, and returns conftest's arguments.
func (c *conftestCase) enter(t *testing.T) []string {
	t.Helper()
	files := map[string]string{"policy/main.rego": "package main\n" + c.policy + "\n"}
	for _, file := range txtar.Parse([]byte(conftestInputs + c.files)).Files {
		files[file.Name] = string(file.Data)
	}
	t.Chdir(folderOf(t, files))
	for name, target := range c.links {
		require.NoError(t, os.Symlink(target, name))
	}
	args := strings.Fields(c.flags + " " + cmp.Or(c.paths, "app.yaml"))
	if !slices.Contains(args, "--policy") {
		args = append(args, "--policy", "policy")
	}
	return args
}

// trellisVerdict returns the results of the policies, or false when the run stops.
func trellisVerdict(t *testing.T, conftestArgs []string) ([]string, bool) {
	t.Helper()
	line := strings.NewReplacer("--namespace", "--policy-namespace", "--rego-version v0", "").
		Replace(strings.Join(conftestArgs, " "))
	result := run("", strings.Fields("check --format json "+line)...)
	if result.status == 2 {
		t.Log(result.stderr)
		return nil, false
	}
	var verdict []string
	for _, f := range result.findings(t) {
		_, name, _ := strings.Cut(f.Rule, "/")
		if verb, _, _ := strings.Cut(name, "_"); slices.Contains([]string{"deny", "violation", "warn"}, verb) {
			verdict = append(verdict, fmt.Sprintf("%s %s: %s", f.Severity, f.Rule, f.Message))
		}
	}
	return verdict, true
}

// conftestVerdict is the same for conftest, whose exit status does not tell a failed rule from a failed run.
func conftestVerdict(t *testing.T, args []string) ([]string, bool) {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.Command("conftest", append([]string{"test", "--no-fail", "--output", "json"}, args...)...)
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		require.ErrorAs(t, err, new(*exec.ExitError))
		t.Log(stderr.String())
		return nil, false
	}
	type result struct {
		Msg      string
		Metadata struct{ Query string }
	}
	var files []struct {
		Namespace          string
		Failures, Warnings []result
	}
	require.NoError(t, json.Unmarshal(output, &files))
	var verdict []string
	for _, file := range files {
		namespace := strings.NewReplacer(`["`, ".", `"]`, "").Replace(file.Namespace)
		for severity, results := range map[string][]result{"error": file.Failures, "warning": file.Warnings} {
			for _, r := range results {
				name := strings.TrimPrefix(r.Metadata.Query, "data."+file.Namespace+".")
				verdict = append(verdict, fmt.Sprintf("%s %s/%s: %s", severity, namespace, name, r.Msg))
			}
		}
	}
	return verdict, true
}

func TestConftestPolicies(t *testing.T) {
	for _, c := range conftestCases {
		t.Run(c.name, func(t *testing.T) {
			verdict, ran := trellisVerdict(t, c.enter(t))
			require.Equal(t, !c.stops, ran)
			assert.ElementsMatch(t, c.want, verdict)
		})
	}
}

func TestConftestGivesTheSameVerdicts(t *testing.T) {
	if _, err := exec.LookPath("conftest"); err != nil {
		t.Skip("conftest is not on PATH")
	}
	for _, c := range conftestCases {
		t.Run(c.name, func(t *testing.T) {
			args := c.enter(t)
			want, conftestRan := conftestVerdict(t, args)
			got, trellisRan := trellisVerdict(t, args)
			require.Equal(t, conftestRan, trellisRan)
			assert.ElementsMatch(t, want, got)
		})
	}
}

func TestHookAgreesWithWholeRunWhenCombined(t *testing.T) {
	c := conftestCase{policy: `
		names contains document.contents.metadata.name if some document in input
		deny contains sprintf("%s is one of %d", [name, count(input)]) if some name in names
		warn contains "there is no Namespace" if count(input) > 0`}
	c.enter(t)
	assertHookAgrees(t, ".", "--policy", "policy", "--combine")
}
