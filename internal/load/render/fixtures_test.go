package render

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

const cases = "../../../testdata/cases"

// enter unpacks a txtar archive into a new current folder.
func enter(t testing.TB, archive string) {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, txtar.Write(txtar.Parse([]byte(archive)), "."))
}

func named(t testing.TB, unit Unit, name string) Object {
	t.Helper()
	for _, object := range unit.Objects {
		if strings.HasPrefix(object.Document.Root.Get("metadata", "name").Str(), name) {
			return object
		}
	}
	require.Failf(t, "no such object", "%s; findings: %v", name, unit.Findings)
	return Object{}
}

func placeOf(object Object, path string) string {
	origin := object.Locate(tree.ParsePath(path))
	return fmt.Sprintf("%s:%d", filepath.ToSlash(origin.File), origin.Pos.Line)
}

func summary(f finding.Finding) string {
	return fmt.Sprintf("%s:%d %s: %s", filepath.ToSlash(f.File), f.Line, f.Rule, f.Message)
}

// checkWants holds each `# want NAME PATH...` comment to be on the line that those fields of the object are located at.
func checkWants(t *testing.T, archive string, unit Unit) {
	t.Helper()
	want, checked := regexp.MustCompile(`# want (\S+) (.*)`), 0
	for _, file := range txtar.Parse([]byte(archive)).Files {
		for i, line := range strings.Split(string(file.Data), "\n") {
			if match := want.FindStringSubmatch(line); match != nil {
				for path := range strings.FieldsSeq(strings.ReplaceAll(match[2], "POD", "spec.template.spec")) {
					assert.Equal(t, fmt.Sprintf("%s:%d", file.Name, i+1), placeOf(named(t, unit, match[1]), path), "%s of %s", path, match[1])
					checked++
				}
			}
		}
	}
	require.NotZero(t, checked)
}
