package main

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

// trellisRule returns a module whose Rego starts at line 5.
func trellisRule(kinds, rego string) string {
	return fmt.Sprintf("# METADATA\n# title: A rule\n# custom: {id: team/a, kinds: [%s]}\npackage team.a\n%s\n",
		kinds, rego)
}

const alwaysFinds = `findings contains {"message": "found"}`

// checkWith runs the module on a Pod, beside a sound rule, so that a run does not stop for having no rule at all.
func checkWith(t *testing.T, module string) outcome {
	t.Helper()
	t.Chdir(folderOf(t, map[string]string{
		"pod.yaml":          fixture(t, "pod.yaml"),
		"policy/a.rego":     module,
		"policy/sound.rego": "package sound\ndeny contains \"never\" if input.kind == \"Other\"\n",
	}))
	return run("", "check", "--format", "json", "--policy", "policy", "pod.yaml")
}

func TestPolicyThatCouldNotReportStopsTheRun(t *testing.T) {
	const inMain = "package main\n"
	for _, c := range []struct{ module, want string }{
		{trellisRule("Deployments", alwaysFinds), `:1: .*did you mean "Deployment"`},
		{trellisRule("Deploymnet", alwaysFinds), `:1: .*did you mean "Deployment"`},
		{trellisRule("NetworkPolicies", alwaysFinds), `:1: .*did you mean "NetworkPolicy"`},
		{trellisRule("pods", alwaysFinds), `:1: .*did you mean "Pod", or "pod"`},
		{trellisRule("POD", alwaysFinds), `:1: .*did you mean "Pod", or "pod"`},
		{trellisRule("apps/v1/Deployment", alwaysFinds), `:1: .*without a group`},
		{trellisRule("certificate", alwaysFinds), `:1: .*"certificate" is not a kind`},
		{trellisRule("List", alwaysFinds), `:1: .*items of a List`},
		{trellisRule("", `results contains {"message": "a"}`), `:1: rule team/a has METADATA but no .findings.`},
		{trellisRule("", `finding contains {"message": "a"}`), `:5: .*did you mean .findings.`},
		{trellisRule("", alwaysFinds+"\nfindigns contains 1"), `:6: .*did you mean .findings.`},
		{trellisRule("", "# METADATA\n# custom: {id: team/b}\n"+alwaysFinds), `:5: rule team/b needs a package`},
		{trellisRule("", `findings(x) := x`), `:5: .*not a function`},
		{trellisRule("", `findings[x] if x := {"message": "a"}`), `:5: .*not a set`},
		{trellisRule("", `findings if input.object.kind == "Pod"`), `:5: .*not a set`},
		{trellisRule("", `findings contains {"msg": "a"}`), `:5: .*no message`},
		{trellisRule("", `findings contains {"message": "a", "path": "spec"}`), `:5: .*path is not a list`},
		{trellisRule("", `findings contains {"message": "a", "severty": "note"}`), `:5: .*did you mean "severity"`},
		{trellisRule("", `findings contains {"message": "a", "edits": [{"op": "add", "value": 1}]}`), `:5: .* op is`},
		{trellisRule("", alwaysFinds+` if input.kind == "Pod"`), `:5: .*needs input.kind, but .* input.object`},
		{trellisRule("", alwaysFinds+` if data.trellis.pod.contianers[_]`), `:5: .*not one of the helpers`},
		{"package team.a\n" + alwaysFinds, `:2: .findings. needs METADATA`},
		{inMain + `deny contains "a" if data.trellis.pod.containers[_]`, `:2: .*works only in a package with METADATA`},
		{inMain + `deny contains "a" if data.lib.kubernetes.pods[_]`, `:2: .*needs data.lib.kubernetes.pods`},
		{inMain + `deny if input.kind == "Pod"`, `:2: rule main/deny: .*conftest ignores`},
		{inMain + `deny_a := "text" if input.kind == "Pod"`, `:2: rule main/deny_a: .*conftest ignores`},
		{inMain + `deny.a contains "text" if input.kind == "Pod"`, `:2: rule main/deny: .*conftest ignores`},
		{inMain + `deny contains 1`, `:2: .*neither a message nor`},
		{inMain + `deny contains "a" if parse_config("toml", "a = 1")`, `:2: parse_config reads only`},
		{inMain + `deny contains "a" if parse_config_file("a.yaml")`, `:2: parse_config_file is refused`},
		{inMain + `deny contains parse_combined_config_files([])[_]`, `:2: parse_combined_config_files is refused`},
	} {
		t.Run(c.want, func(t *testing.T) {
			result := checkWith(t, c.module)
			assert.Equal(t, 2, result.status, c.module)
			assert.Regexp(t, `policy.a\.rego`+c.want, result.stderr, c.module)
		})
	}
}

func TestPolicyThatOnlyLooksWrongRuns(t *testing.T) {
	for name, c := range map[string]struct{ module, rule string }{
		"custom kinds":      {trellisRule("Pod, Certificate, Release, Gateway, Rollout, Pool2", alwaysFinds), "team/a"},
		"a near name":       {trellisRule("pod", "finding contains 1\n"+alwaysFinds+" if finding[_]"), "team/a"},
		"a further field":   {trellisRule("", `findings contains {"message": "a", "ticket": 1}`), "team/a"},
		"input from with":   {trellisRule("", "p if input.kind\n"+alwaysFinds+" if p with input.kind as 1"), "team/a"},
		"data from with":    {"package main\np if data.a[_]\ndeny contains \"a\" if p with data.a as [1]", "main/deny"},
		"a called function": {"package main\ndeny_text(x) := x\ndeny contains deny_text(\"a\")", "main/deny"},
		"messages for keys": {"package main\ndeny[message] if message := input.kind", "main/deny"},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Contains(t, checkWith(t, c.module).rules(t), c.rule)
		})
	}
}
