// Package checktest runs the checker on texts, for the tests of the packages that it is made of.
package checktest

import (
	"context"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	_ "pgregory.net/rapid" // Declares the flag that init sets.

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/pipeline"
	"github.com/trellis/trellis/internal/policy"
	"github.com/trellis/trellis/internal/policy/compiled"
	"github.com/trellis/trellis/internal/settings"
)

// Every run of a property test draws the same cases, unless -rapid.seed asks for others.
func init() { _ = flag.Set("rapid.seed", "1") }

// Files are texts by path.
type Files map[string]string

// Checker returns a checker with the flags. The engine stands in for the built-in rules unless it is nil.
func Checker(t require.TestingT, flags settings.Layer, engine policy.Engine) *pipeline.Checker {
	s, err := settings.Load("")
	require.NoError(t, err)
	if s.Flags = flags; engine == nil {
		engine = compiled.Engine{}
	}
	checker, err := pipeline.New(s, engine)
	require.NoError(t, err)
	return checker
}

// Run checks the files as one scope.
func Run(t require.TestingT, checker *pipeline.Checker, files Files) []finding.Finding {
	input := pipeline.Input{Paths: slices.Sorted(maps.Keys(files)), Contents: map[string][]byte{}, AsIs: true}
	for name, text := range files {
		input.Contents[name] = []byte(text)
	}
	result, err := checker.Run(context.Background(), input)
	require.NoError(t, err)
	return result.Findings
}

// Check checks one text with the flags.
func Check(t require.TestingT, flags settings.Layer, text string) []finding.Finding {
	return Run(t, Checker(t, flags, nil), Files{"app.yaml": text})
}

// Rules lists the rule of each finding.
func Rules(findings []finding.Finding) []string {
	ids := []string{}
	for _, f := range findings {
		ids = append(ids, f.Rule)
	}
	return ids
}

// Corpus returns the folder of the corpus's manifests, and skips the test without one.
func Corpus(t testing.TB) string {
	folder := os.Getenv("TRELLIS_CORPUS")
	if folder == "" {
		t.Skip("TRELLIS_CORPUS is not set")
	}
	return filepath.Join(folder, "manifests")
}

// Read returns the YAML files that the glob matches, and fails if there are none.
func Read(t require.TestingT, glob string) Files {
	names, err := filepath.Glob(glob)
	require.NoError(t, err)
	require.NotEmpty(t, names, glob)
	files := Files{}
	for _, name := range names {
		text, err := os.ReadFile(name)
		require.NoError(t, err)
		files[name] = string(text)
	}
	return files
}
