package policies_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/policy"
	"github.com/trellis/trellis/internal/policy/compiled"
	"github.com/trellis/trellis/internal/settings"
	"github.com/trellis/trellis/internal/testkit"
)

func interpreter(t testing.TB) policy.Engine {
	sources, err := policy.BuiltInSources()
	require.NoError(t, err)
	engine, err := policy.NewInterpreter(sources)
	require.NoError(t, err)
	return engine
}

// described spells out all of each finding, its edits included, with the keys of their values sorted.
func described(t require.TestingT, findings []finding.Finding) []string {
	lines := []string{}
	for _, f := range findings {
		edits := f.Edits
		f.Edits = nil
		line := fmt.Sprintf("%+v", f)
		for _, edit := range edits {
			value, err := tree.From(edit.Value.Value())
			require.NoError(t, err)
			line += fmt.Sprintf(" %s %s %s", edit.Op, edit.Path, value.JSON())
		}
		lines = append(lines, line)
	}
	return lines
}

// requireSameFindings runs every rule both ways, with and without Gardener's webhook, and counts the findings.
func requireSameFindings(t require.TestingT, interpreted policy.Engine, files testkit.Files) (count int) {
	for _, flags := range []settings.Layer{
		{Enable: []string{"*"}, Zones: []string{"a", "b"}, FailureTolerance: "zone"},
		{Enable: []string{"*"}, Profile: rules.Gardener, Namespace: "shop"},
	} {
		var results [2][]string
		for i, engine := range []policy.Engine{interpreted, nil} {
			report := testkit.Report(t, testkit.Checker(t, flags, engine), files)
			for at, f := range report.Findings {
				var fix []finding.Finding
				if repair := report.Repairs[at]; repair != nil {
					fix = []finding.Finding{{Edits: repair.Edits, Fix: repair.Safety}}
				}
				results[i] = append(results[i], fmt.Sprintf("%+v %s", f, described(t, fix)))
			}
		}
		require.Equal(t, results[0], results[1])
		count += len(results[0])
	}
	return count
}

func TestGeneratedGoDescribesTheRulesAsTheRegoDoes(t *testing.T) {
	require.Equal(t, interpreter(t).Rules(), compiled.Engine{}.Rules(), "run make generate")
}

// testInputs evaluates each Rego test as far as its variable `given`.
func testInputs(t *testing.T) (inputs []*tree.Node) {
	fixture := testkit.Read(t, "lib/fixture_test.rego")["lib/fixture_test.rego"]
	for name, text := range testkit.Read(t, "*/*_test.rego") {
		if strings.HasPrefix(name, "lib") {
			continue
		}
		compiler := ast.MustCompileModules(map[string]string{"fixture": fixture, name: text})
		module := ast.MustParseModule(text)
		for _, test := range module.Rules {
			if strings.HasPrefix(test.Head.Name.String(), "_") {
				continue
			}
			last := slices.IndexFunc(test.Body, func(expr *ast.Expr) bool {
				return expr.IsAssignment() && expr.Operand(0).String() == "given"
			})
			results, err := rego.New(rego.ParsedQuery(test.Body[:last+1]), rego.Imports([]string{"data.trellis.fixture"}),
				rego.ParsedPackage(module.Package), rego.Compiler(compiler)).Eval(t.Context())
			require.NoError(t, err, "%s: %s", name, test.Head.Name)
			input, err := tree.From(results[0].Bindings["given"])
			require.NoError(t, err)
			inputs = append(inputs, input)
		}
	}
	return inputs
}

func allRules() []int {
	all := make([]int, len(compiled.Engine{}.Rules()))
	for i := range all {
		all[i] = i
	}
	return all
}

func TestEnginesAgreeOnEveryRulesCases(t *testing.T) {
	interpreted, fired := interpreter(t), map[string]bool{}
	for _, input := range testInputs(t) {
		want, err := interpreted.Evaluate(t.Context(), policy.Input{Facts: input}, allRules())
		require.NoError(t, err)
		got, err := compiled.Engine{}.Evaluate(t.Context(), policy.Input{Facts: input}, allRules())
		require.NoError(t, err)
		require.Equal(t, described(t, want), described(t, got), "%s", input.JSON())
		for _, f := range got {
			fired[f.Rule] = true
		}
	}
	require.Len(t, fired, len(allRules()))
}

// spoil replaces one value somewhere in the tree with one of another type.
func spoil(t *rapid.T, node *tree.Node) {
	for len(node.Children) > 0 {
		node = &node.Children[rapid.IntRange(0, len(node.Children)-1).Draw(t, "child")]
		if rapid.IntRange(0, 5).Draw(t,
			"stop") == 5 {
			break
		}
	}
	others := parse(t, `[null, true, false, 0, -1, 1.5, 99999999999, "", "*", "5%", [], [null], ["a", 1], [{}], {}, `+
		`{"name": 1}]`)[0].Root.Children
	key := node.Key
	*node = rapid.SampledFrom(others).Draw(t, "value")
	node.Key = key
}

func TestEnginesAgreeAndNoRuleFailsOnSpoiltObjects(t *testing.T) {
	interpreted := interpreter(t)
	var examples []string
	for _, rule := range (compiled.Engine{}).Rules() {
		examples = append(examples, whole(t, rule.Bad), whole(t, rule.Good))
	}
	rapid.Check(t, func(t *rapid.T) {
		files := testkit.Files{}
		for i := range 6 {
			var stream strings.Builder
			for _, doc := range parse(t, rapid.SampledFrom(examples).Draw(t, "example")) {
				spoil(t, doc.Root)
				stream.WriteString("---\n" + string(doc.Root.JSON()) + "\n")
			}
			files[fmt.Sprintf("%d/app.yaml", i)] = stream.String()
		}
		requireSameFindings(t, interpreted, files)
	})
}

func TestCorpusGetsTheSameFindingsFromBothEngines(t *testing.T) {
	files := testkit.Read(t, filepath.Join(testkit.Corpus(t), "*", "*.yaml"))
	count := requireSameFindings(t, interpreter(t), files)
	require.Positive(t, count)
	t.Logf("%d findings", count)
}

// BenchmarkRules evaluates all rules on one pod both ways, and each rule alone as generated Go.
func BenchmarkRules(b *testing.B) {
	facts := `{"settings": {"kubernetes_minor": 37}, "pod": {"path": ["spec", "template"], "long_running": true}, ` +
		`"object": `
	input := policy.Input{Facts: parse(b, facts+string(parse(b, deployment)[0].Root.JSON())+"}")[0].Root}
	run := func(name string, engine policy.Engine, chosen []int) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := engine.Evaluate(b.Context(), input, chosen); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	run("interpreted", interpreter(b), allRules())
	run("generated", compiled.Engine{}, allRules())
	for i, rule := range (compiled.Engine{}).Rules() {
		run(rule.ID, compiled.Engine{}, []int{i})
	}
}
