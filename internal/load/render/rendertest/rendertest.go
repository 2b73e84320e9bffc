// Package rendertest has what the tests of the renderers share.
package rendertest

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/internal/load/workspace"
	"github.com/trellis/trellis/internal/output/redact"

	"github.com/trellis/trellis/internal/load/render"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/tree"
)

// Cases is the folder of the cases, from that of a renderer.
const Cases = "../../../testdata/cases"

// Enter unpacks a txtar archive into a new current folder.
func Enter(t testing.TB, archive string) {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, txtar.Write(txtar.Parse([]byte(archive)), "."))
}

// Named returns the first object whose name starts so.
func Named(t testing.TB, unit render.Unit, name string) render.Object {
	t.Helper()
	for _, object := range unit.Objects {
		if strings.HasPrefix(object.Document.Root.Get("metadata", "name").Str(), name) {
			return object
		}
	}
	require.Failf(t, "no such object", "%s; findings: %v", name, unit.Problems)
	return render.Object{}
}

// PlaceOf returns the file and line of a field.
func PlaceOf(object render.Object, path string) string {
	origin := object.Locate(tree.ParsePath(path))
	return fmt.Sprintf("%s:%d", filepath.ToSlash(origin.File), origin.Pos.Line)
}

// Summary spells a problem as a report does.
func Summary(problem render.Problem) string {
	f := problem.Finding
	f.Message += redact.Quoted(problem.Quote)
	return fmt.Sprintf("%s:%d %s: %s", filepath.ToSlash(f.File), f.Line, f.Rule, f.Message)
}

// CheckWants holds each `# want NAME PATH...` comment to be on the line that those fields of the object are located at.
func CheckWants(t *testing.T, archive string, unit render.Unit) {
	t.Helper()
	want, checked := regexp.MustCompile(`# want (\S+) (.*)`), 0
	for _, file := range txtar.Parse([]byte(archive)).Files {
		for i, line := range strings.Split(string(file.Data), "\n") {
			if match := want.FindStringSubmatch(line); match != nil {
				for path := range strings.FieldsSeq(strings.ReplaceAll(match[2], "POD", "spec.template.spec")) {
					assert.Equal(
						t,
						fmt.Sprintf("%s:%d", file.Name, i+1),
						PlaceOf(Named(t, unit, match[1]), path),
						"%s of %s",
						path,
						match[1],
					)
					checked++
				}
			}
		}
	}
	require.NotZero(t, checked)
}

// Render renders a source in the working directory.
func Render(ctx context.Context, source render.Source, target render.Target) render.Unit {
	files, err := workspace.Disk("")
	if err != nil {
		panic(err)
	}
	target.Files, target.Helm = files, "helm"
	return source.Render(ctx, target)
}

// Shown joins all of a unit that may reach a report.
func Shown(unit render.Unit) string {
	shown := fmt.Sprintln(unit.Name, unit.Files, unit.Unchecked, unit.More)
	for _, problem := range unit.Problems {
		shown += fmt.Sprintln(Summary(problem), problem.Help, problem.Remote)
	}
	places := slices.Concat(unit.Documents, unit.Matched)
	for _, object := range unit.Objects {
		shown += string(object.Document.Text)
		for node := range object.Document.Root.Descendants() {
			places = append(places, object.Locate(object.Document.Root.PathTo(node)))
		}
	}
	for _, at := range places {
		shown += fmt.Sprintln(at.File, at.Remote)
	}
	return shown
}
