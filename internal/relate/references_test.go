package relate_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/settings"
	"github.com/trellis/trellis/internal/testkit"
)

// filesOf gives each document of a scope its own file.
func filesOf(scope txtar.File) files {
	split := files{}
	for i, text := range strings.Split(string(scope.Data), "---\n") {
		name := fmt.Sprintf("%d.yaml", i)
		if rest, isNamed := strings.CutPrefix(text, "# file: "); isNamed {
			name, _, _ = strings.Cut(rest, "\n")
		}
		split[name] = text
	}
	return split
}

func flagsOf(scope txtar.File) settings.Layer {
	flags := settings.Layer{Disable: []string{"*"}, Enable: []string{
		"input/*", "schema/*", "api/*", "reference/*", "ha/*-deadlock", "workload/image-reference",
		"workload/undefined-variable", "workload/network-policy-selects-nothing",
	}}
	if strings.HasPrefix(scope.Name, "strict") {
		flags.Profile = rules.Strict
	}
	return flags
}

func TestReferences(t *testing.T) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", "references.txtar"))
	require.NoError(t, err)
	for _, scope := range archive.Files {
		t.Run(scope.Name, func(t *testing.T) {
			input := filesOf(scope)
			whole := testkit.Run(t, testkit.Checker(t, flagsOf(scope), nil), input)
			for name, text := range input {
				own := slices.DeleteFunc(slices.Clone(whole), func(f result.Finding) bool { return f.File != name })
				assertWanted(t, text, own)
				assert.ElementsMatch(t, own, checkInContext(t, flagsOf(scope), input, name), "the hook on %s", name)
			}
		})
	}
}

// assertWanted compares the findings with the text's comments.
func assertWanted(t *testing.T, text string, findings []result.Finding) {
	t.Helper()
	for i, line := range strings.Split(text, "\n") {
		var got []string
		for _, f := range findings {
			if f.Line == i+1 {
				got = append(got, fmt.Sprintf("%s %s %s", f.Severity, f.Rule, f.Message))
			}
		}
		_, want, isWanted := strings.Cut(line, "# want ")
		if !isWanted {
			assert.Empty(t, got, line)
		} else if assert.Len(t, got, 1, line) {
			parts := strings.SplitN(want+" ", " ", 3)
			assert.True(t, strings.HasPrefix(got[0], parts[0]+" "+parts[1]+" "), "%s: %s", line, got[0])
			assert.Contains(t, got[0], strings.TrimSpace(parts[2]), line)
		}
	}
}

func checkInContext(t *testing.T, flags settings.Layer, input files, name string) []result.Finding {
	checker := testkit.Checker(t, flags, nil)
	checker.Settings.Context = []string{"."}
	request := testkit.Request(input)
	request.Paths = []string{name}
	request.AsIs = false
	report, err := checker.Run(t.Context(), request)
	require.NoError(t, err)
	return report.Findings
}
