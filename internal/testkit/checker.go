package testkit

import (
	"context"
	"maps"
	"slices"

	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/load/workspace"
	"github.com/trellis/trellis/internal/output/account"
	"github.com/trellis/trellis/internal/pipeline"
	"github.com/trellis/trellis/internal/policy"
	"github.com/trellis/trellis/internal/policy/compiled"
	"github.com/trellis/trellis/internal/settings"
)

// Checker returns a checker with the flags. The engine stands in for the built-in rules unless it is nil.
func Checker(t require.TestingT, flags settings.Layer, engine policy.Engine) *pipeline.Checker {
	s, err := settings.Load(workspace.Empty(), "")
	require.NoError(t, err)
	s.Flags = flags
	if engine == nil {
		engine = compiled.Engine{}
	}
	checker, err := pipeline.New(workspace.Empty(), s, engine)
	require.NoError(t, err)
	return checker
}

// Request is that for the files as one scope, with their fixes.
func Request(files Files) pipeline.Request {
	texts := map[string][]byte{}
	for name, text := range files {
		texts[name] = []byte(text)
	}
	paths := slices.Sorted(maps.Keys(files))
	return pipeline.Request{Files: workspace.Empty().With(texts), Paths: paths, AsIs: true, Repairs: true}
}

// Report checks the files as one scope.
func Report(t require.TestingT, checker *pipeline.Checker, files Files) *account.Report {
	report, err := checker.Run(context.Background(), Request(files))
	require.NoError(t, err)
	return report
}

// Run returns the findings of Report.
func Run(t require.TestingT, checker *pipeline.Checker, files Files) []result.Finding {
	return Report(t, checker, files).Findings
}

// Check checks one text with the flags.
func Check(t require.TestingT, flags settings.Layer, text string) []result.Finding {
	return Run(t, Checker(t, flags, nil), Files{"app.yaml": text})
}

// Rules lists the rule of each finding.
func Rules(findings []result.Finding) []string {
	ids := []string{}
	for _, f := range findings {
		ids = append(ids, f.Rule)
	}
	return ids
}
