package helm

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/render/rendertest"
)

func TestFailingTemplateCostsOnlyItself(t *testing.T) {
	needHelm(t)
	rendertest.Enter(t, chartYAML+
		"-- templates/_h.tpl --\n{{ define \"host\" }}{{ required \"set host\" .Values.host }}{{ end }}\n"+
		"-- templates/NOTES.txt --\nhello\n"+
		configMap("templates/a.yaml", `{{ include "host" . }}`)+
		configMap("templates/b.yaml", `{{ include "host" . }}`)+
		configMap("templates/c.yaml", `{{ fail "other" }}`)+
		configMap("templates/d.yaml", "fine")+
		"-- templates/off.yaml --\n{{ if .Values.off }}kind: A{{ end }}\n")
	before, err := os.ReadFile("templates/b.yaml")
	require.NoError(t, err)
	unit := rendered(t.Context(), ".")
	assert.Equal(t, []string{
		"templates/c.yaml:3 input/render: helm fails: other", "templates/b.yaml:3 input/render: helm fails: set host",
	}, problemsOf(unit))
	assert.Equal(t, []string{"fine"}, namesOf(unit))
	assert.Equal(t, []string{
		"templates/a.yaml: it fails for the same reason as " + filepath.Join("templates", "b.yaml"),
		"templates/off.yaml: no values switch it on",
	}, uncheckedOf(unit))
	after, err := os.ReadFile("templates/b.yaml")
	require.NoError(t, err)
	assert.Equal(t, before, after)

	unit = rendertest.Render(t.Context(), Release{Dir: ".", Optional: true}, render.Target{})
	assert.Empty(t, unit.Problems)
	assert.Empty(t, unit.Objects)
	assert.Empty(t, unit.Unchecked)
}

func TestFailuresAreBounded(t *testing.T) {
	needHelm(t)
	files := chartYAML
	for i := range maxFailures + 5 {
		files += configMap(fmt.Sprintf("templates/%d.yaml", i), `{{ fail "no" }}`)
	}
	rendertest.Enter(t, files)
	unit := rendered(t.Context(), ".")
	assert.Len(t, unit.Problems, 1)
	assert.Contains(t, unit.Unchecked,
		result.Unchecked{Kind: result.Chart, File: ".", Cause: "too many of its templates fail"})
}

func TestRepeatedKeysNameLinesOfTheTemplate(t *testing.T) {
	needHelm(t)
	rendertest.Enter(t, chartYAML+configMap("templates/a.yaml", "a")+`data:
  x: {{ "a" }}
  x: {{ "b" }}
  z: a
  {{ "z: b" }}
`)
	object := rendertest.Named(t, rendered(t.Context(), "."), "a")
	require.Len(t, object.Document.Flaws, 2)
	assert.Equal(t, `key "x" is repeated, so its value on line 5 is lost`, object.Document.Flaws[0].Message)
	assert.Equal(t, "templates/a.yaml:6", rendertest.PlaceOf(object, "data.x"))
	assert.Equal(t, `key "z" is repeated, so its earlier value is lost`, object.Document.Flaws[1].Message)
}
