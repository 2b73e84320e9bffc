package policies_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/output/account"
	"github.com/trellis/trellis/internal/settings"
	"github.com/trellis/trellis/internal/testkit"
)

// deployment is what explain.ExampleNote describes.
const deployment = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - {name: app, image: registry.example/web:1.4.2}
`

func parse(t require.TestingT, text string) []*tree.Document {
	docs, err := tree.ParseAll([]byte(text))
	require.NoError(t, err)
	return docs
}

// merged lays a part over a whole, matching list items by position.
func merged(whole, part *tree.Node) tree.Node {
	if whole == nil || whole.Kind != part.Kind || part.Kind < tree.List {
		return *part
	}
	result := *whole
	result.Children = slices.Clone(whole.Children)
	for i, child := range part.Children {
		step := tree.Step{Key: child.Key, Index: -1}
		if part.Kind == tree.List {
			step.Index = i
		}
		if old := result.Step(step); old != nil {
			*old = merged(old, &child)
		} else {
			result.Children = append(result.Children, child)
		}
	}
	return result
}

// whole completes an example. One that starts with another object gets the Deployment too.
func whole(t require.TestingT, example string) string {
	example = strings.ReplaceAll(example, "(300 KiB of text)", strings.Repeat("a", 300<<10))
	docs, base := parse(t, example), parse(t, deployment)[0].Root
	first := docs[0].Root
	switch {
	case first.Get("kind").Str() == "HorizontalPodAutoscaler":
		scalable := strings.NewReplacer("  replicas: 2\n", "", "name: app,", "name: app, resources: {requests: {cpu: 1}},")
		return scalable.Replace(deployment) + "---\n" + example
	case first.Get("kind") != nil && first.Get("metadata") != nil:
		return example + "---" + deployment
	case first.Get("kind") != nil:
		return example
	case first.Get("spec") == nil && first.Get("metadata") == nil:
		first = parse(t, `{"spec": {"template": {"spec": `+string(first.JSON())+`}}}`)[0].Root
	}
	return string(new(merged(base, first)).JSON()) + "\n" + example[len(docs[0].Text):]
}

func flagsFor(rule *rules.Rule) settings.Layer {
	flags := settings.Layer{Namespace: "shop", Enable: []string{rule.ID}}
	if strings.HasPrefix(rule.ID, "gardener/") {
		flags.Profile = rules.Gardener
	}
	return flags
}

// reportOn checks an example as a plain file, or as a chart's template if it has a hook.
func reportOn(t *testing.T, rule *rules.Rule, example string) *account.Report {
	request := testkit.Request(testkit.Files{"app.yaml": example})
	if strings.Contains(example, "helm.sh/hook") {
		helm, err := exec.LookPath("helm")
		if err != nil {
			t.Skip("needs helm")
		}
		request = testkit.Request(testkit.Files{
			"web/Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0\n", "web/templates/app.yaml": example,
		})
		request.Paths, request.AsIs, request.Helm = []string{"web"}, false, helm
	}
	report, err := testkit.Checker(t, flagsFor(rule), nil).Run(t.Context(), request)
	require.NoError(t, err)
	return report
}

func TestExamples(t *testing.T) {
	for _, rule := range testkit.Checker(t, settings.Layer{}, nil).Catalogue {
		if rule.Bad == "" {
			continue
		}
		t.Run(rule.ID, func(t *testing.T) {
			bad := rule.Bad
			if rule.ID != finding.Syntax {
				bad = whole(t, bad)
			}
			report := reportOn(t, rule, bad)
			require.Contains(t, testkit.Rules(report.Findings), rule.ID)
			for i, f := range report.Findings {
				if f.Rule == rule.ID && report.Repairs[i] != nil {
					assert.NotEmpty(t, rule.Fix, "the rule has a fix that it does not describe")
				}
			}

			for _, f := range reportOn(t, rule, whole(t, rule.Good)).Findings {
				assert.NotEqual(t, rule.ID, f.Rule)
				assert.NotEqual(t, finding.Error, f.Severity, "the good example gets %s: %s", f.Rule, f.Message)
			}
		})
	}
}
