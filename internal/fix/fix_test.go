package fix_test

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/load/workspace"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"github.com/trellis/trellis/internal/core/edit"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/fix"
	"github.com/trellis/trellis/internal/fleet"
	"github.com/trellis/trellis/internal/pipeline"
	"github.com/trellis/trellis/internal/policy"
	"github.com/trellis/trellis/internal/policy/compiled"
	"github.com/trellis/trellis/internal/settings"
	"github.com/trellis/trellis/internal/testkit"
)

// fixed returns the files as the fixes leave them.
func fixed(
	t require.TestingT,
	flags settings.Layer,
	files testkit.Files,
	unsafe bool,
) testkit.Files {
	outcome, err := fix.Plan(
		context.Background(),
		testkit.Checker(t, flags, nil),
		testkit.Request(files),
		nil,
		unsafe,
	)
	require.NoError(t, err)
	results := maps.Clone(files)
	for _, file := range outcome.Files {
		results[file.Name] = string(file.Result)
	}
	return results
}

var comment = regexp.MustCompile(`(?m)(^| )#[^\r\n]*`)

// requireSoundFixes holds what `fix --unsafe` promises, and returns the number of findings that had a fix.
func requireSoundFixes(t require.TestingT, flags settings.Layer, files testkit.Files) (fixable int) {
	errors := map[string]int{}
	cause := func(f result.Finding) string {
		return fmt.Sprint(f.File, f.Rule, f.Object.Kind, f.Object.Name, f.Container)
	}
	for _, f := range testkit.Run(t, testkit.Checker(t, flags, nil), files) {
		errors[cause(f)]++
		if f.Fix != "" {
			fixable++
		}
	}
	results := fixed(t, flags, files, true)
	for _, f := range testkit.Run(t, testkit.Checker(t, flags, nil), results) {
		// More replicas are declined where the strict profile would then miss a budget that cannot be added.
		if flags.Profile != rules.Strict || f.Rule != "ha/replicas" {
			require.Empty(t, f.Fix, "%s:%d: %s is still fixable", f.File, f.Line, f.Rule)
		}
		errors[cause(f)]--
		if f.Severity == finding.Error {
			require.GreaterOrEqual(t, errors[cause(f)], 0, "%s:%d: new error %s: %s", f.File, f.Line, f.Rule, f.Message)
		}
	}
	for name, text := range files {
		require.Equal(t, comment.FindAllString(text, -1), comment.FindAllString(results[name], -1), name)
	}
	require.Equal(t, results, fixed(t, flags, results, true), "a second run changes something")
	return fixable
}

var allFlags = []settings.Layer{{}, {Profile: rules.Strict, Zones: []string{"a", "b", "c"}, FailureTolerance: "zone"},
	{Profile: rules.Gardener}}

func TestCorpusIsFixedSoundly(t *testing.T) {
	files := testkit.Read(t, filepath.Join(testkit.Corpus(t), "*", "*.yaml"))
	for _, flags := range allFlags {
		fixable := requireSoundFixes(t, flags, files)
		require.Positive(t, fixable)
		t.Logf("profile %q: %d findings fixed", flags.Profile, fixable)
	}
}

// restyle gives each value a random style, and some of them a comment.
func restyle(t *rapid.T, node *yaml.Node, inFlow bool) {
	collection := node.Kind == yaml.MappingNode || node.Kind == yaml.SequenceNode
	switch choice := rapid.IntRange(0, 9).Draw(t, "style"); {
	case collection:
		node.Style = 0
		if choice == 9 {
			node.Style, inFlow = yaml.FlowStyle, true
		}
	case node.Tag == "!!str" && choice >= 8:
		node.Style = []yaml.Style{yaml.SingleQuotedStyle, yaml.DoubleQuotedStyle}[choice-8]
	}
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && !inFlow && i%2 == 0 && rapid.IntRange(0, 7).Draw(t, "comment") == 7 {
			child.HeadComment = "above " + child.Value
			if node.Content[i+1].Kind == yaml.ScalarNode {
				node.Content[i+1].LineComment = "beside " + child.Value
			}
		}
		restyle(t, child, inFlow)
	}
}

func TestAnyStyleIsFixedSoundly(t *testing.T) {
	cases := testkit.Read(t, "../../testdata/cases/[0-2]*.yaml")
	fixable := 0
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		encoder := yaml.NewEncoder(&text)
		if encoder.SetIndent(rapid.IntRange(2, 5).Draw(t, "indent")); rapid.Bool().Draw(t, "compact lists") {
			encoder.CompactSeqIndent()
		}
		decoder := yaml.NewDecoder(strings.NewReader(cases[rapid.SampledFrom(slices.Sorted(maps.Keys(cases))).Draw(t,
			"case")]))
		for doc := new(yaml.Node); decoder.Decode(doc) == nil; doc = new(yaml.Node) {
			restyle(t, doc, false)
			require.NoError(t, encoder.Encode(doc))
		}
		require.NoError(t, encoder.Close())
		saved := strings.ReplaceAll(text.String(), "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end"))
		if rapid.Bool().Draw(t, "no final line end") {
			saved = strings.TrimRight(saved, "\r\n")
		}
		fixable += requireSoundFixes(t, rapid.SampledFrom(allFlags).Draw(t, "flags"), testkit.Files{"app.yaml": saved})
	})
	require.Positive(t, fixable)
}

func deployment(name, labels, spec string) string {
	return fmt.Sprintf(`---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: %s
spec:
  %s
  selector:
    matchLabels: {%s}
  template:
    metadata:
      labels: {%[3]s}
    spec:
      containers:
      - {name: app, image: "app:1"}
`, name, spec, labels)
}

func fixedText(t *testing.T, text string, unsafe bool) string {
	return fixed(t, settings.Layer{Disable: []string{"pss-*"}}, testkit.Files{"app.yaml": text}, unsafe)["app.yaml"]
}

func TestOneFixCallsForTheNext(t *testing.T) {
	single := deployment("cart", "app: cart", "replicas: 1 # for now")
	assert.Equal(t, single, fixedText(t, single, false))
	assert.Equal(t, deployment("cart", "app: cart", "replicas: 2 # for now")+`      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels:
            app: cart
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: cart
spec:
  selector:
    matchLabels:
      app: cart
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
`, fixedText(t, single, true))
}

func TestAMisspeltKeyIsRenamedBeforeItsAbsenceIsMended(t *testing.T) {
	assert.Contains(t, fixedText(t, deployment("cart", "app: cart", "replica: 5"), true), "\n  replicas: 5\n  selector:")
}

func TestNoBudgetIsAddedThatCouldOverlap(t *testing.T) {
	result := fixedText(t, deployment("cart", "app: cart", "replicas: 2")+deployment("canary", "app: cart, track: canary",
		"replicas: 2"), false)
	assert.Equal(t, 1, strings.Count(result, "kind: PodDisruptionBudget"))
	assert.Contains(t, result, "kind: PodDisruptionBudget\nmetadata:\n  name: canary\n")
}

func TestNoBudgetIsAddedBesideOneThatSelectsByPodName(t *testing.T) {
	const budget = "---\napiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata: {name: first}\n" +
		"spec: {maxUnavailable: 1, selector: {matchLabels: {statefulset.kubernetes.io/pod-name: cart-0}}}\n"
	assert.Equal(t, 1, strings.Count(fixedText(t, deployment("cart", "app: cart", "replicas: 2")+budget, false),
		"kind: PodDisruptionBudget"))
}

func TestAValueIsNotQuotedUnderAKeyThatIsMisreadToo(t *testing.T) {
	const data = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: cart}\ndata: {on: yes, debug: %s}\n"
	assert.Equal(t, fmt.Sprintf(data, `"no"`), fixedText(t, fmt.Sprintf(data, "no"), false))
}

func TestABudgetThatBlocksDrainsAllowsOneEviction(t *testing.T) {
	const budget = "---\napiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata: {name: cart}\nspec:\n" +
		"  %s # agreed\n  selector: {}\n"
	for _, bound := range []string{"minAvailable: 100%", "maxUnavailable: 0"} {
		result := fixedText(t, deployment("cart", "app: cart", "replicas: 2")+fmt.Sprintf(budget, bound), true)
		assert.True(t, strings.HasSuffix(result, fmt.Sprintf(budget, "maxUnavailable: 1")), result)
	}
}

// meddler changes a file as the checker judges it.
type meddler struct {
	compiled.Engine
	meddle func()
}

func (m meddler) Evaluate(ctx context.Context, input policy.Input, chosen []int) ([]finding.Finding, error) {
	m.meddle()
	return m.Engine.Evaluate(ctx, input, chosen)
}

func TestAFileThatChangesAfterItsCheckIsNotEdited(t *testing.T) {
	name := filepath.Join(t.TempDir(), "app.yaml")
	require.NoError(t, fleet.WriteFile(name, deployment("cart", "app: cart", "replicas: 2")))
	engine := meddler{meddle: func() {
		assert.NoError(t, fleet.WriteFile(name, deployment("search", "app: search", "replicas: 2")))
	}}
	files, err := workspace.Disk("")
	require.NoError(t, err)
	request := pipeline.Request{Files: files, Paths: []string{name}}
	outcome, err := fix.Plan(
		t.Context(),
		testkit.Checker(t, settings.Layer{}, engine),
		request,
		nil,
		false,
	)
	require.NoError(t, err)
	require.Len(t, outcome.Files, 1)
	assert.ErrorIs(
		t,
		edit.WriteFile(name, outcome.Files[0].Original, outcome.Files[0].Result),
		edit.ErrChanged,
	)
}

func BenchmarkPlan(b *testing.B) {
	files := testkit.Files{"app.yaml": fleet.Stream(200)}
	for b.Loop() {
		fixed(b, settings.Layer{}, files, true)
	}
}
