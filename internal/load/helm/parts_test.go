package helm

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/load/render/rendertest"
	"github.com/trellis/trellis/internal/load/workspace"
)

func TestWhichDependenciesAreNeeded(t *testing.T) {
	needHelm(t)
	const lacks = "Chart.yaml:4 input/render: the chart lacks dependencies (there is no repository to fetch from): db"
	for name, test := range map[string]struct {
		entry, values string
		needed        bool
	}{
		"plain":            {"", "{}", true},
		"off":              {"condition: db.on1", "db: {on1: false}", false},
		"unset":            {"condition: db.on1", "{}", true},
		"no boolean":       {"condition: db.on1", "db: {on1: 'false'}", true},
		"second condition": {"condition: 'a,b'", "b: false", false},
		"tag off":          {"tags: [a, b]", "tags: {a: false}", false},
		"any tag on":       {"tags: [a, b]", "tags: {a: false, b: true}", true},
		"condition wins":   {"tags: [a], condition: b", "{tags: {a: false}, b: true}", true},
		"own values":       {"condition: never", "{}", false},
		"removed by null":  {"condition: never", "never: null", true},
	} {
		t.Run(name, func(t *testing.T) {
			rendertest.Enter(t, chartYAML+"dependencies: [{name: db, version: 1.0.0, "+test.entry+"}]\n"+
				"-- values.yaml --\nnever: false\n-- v.yaml --\n"+test.values+"\n"+configMap("templates/a.yaml", "a"))
			unit := rendered(t.Context(), ".", "v.yaml")
			assert.Equal(t, []string{"a"}, namesOf(unit))
			if !test.needed {
				assert.Empty(t, problemsOf(unit))
				return
			}
			require.Equal(t, []string{lacks}, problemsOf(unit))
			assert.True(t, unit.Problems[0].Offline)
			assert.NotNil(t, unit.Problems[0].Document)
		})
	}
}

func TestMissingDependencyCostsOnlyItsPart(t *testing.T) {
	needHelm(t)
	rendertest.Enter(t, chartYAML+"dependencies: [{name: db, version: 1.0.0}]\n-- values.yaml --\ndb: {}\n"+
		"-- templates/_h.tpl --\n{{ define \"port\" }}{{ .Values.db.port }}{{ end }}\n"+
		configMap("templates/calls.yaml", `{{ include "db.name" . }}`)+
		configMap("templates/reads.yaml", "{{ .Values.db.auth.user }}")+
		"-- templates/refuses.yaml --\n{{ if not .Values.db.user }}\n{{ fail \"no user\" }}\n{{ end }}\n"+
		configMap("templates/own.yaml", "{{ .Values.dbx.y }}")+
		configMap("templates/half.yaml", "half")+"data: {port: {{ include \"port\" . }} }\n"+
		configMap("templates/whole.yaml", "{{ .Chart.Name }}"))
	unit := rendered(t.Context(), ".")
	require.Len(t, unit.Problems, 2)
	assert.Contains(t, problemsOf(unit)[1], "templates/own.yaml:3 input/render: helm fails: .Values.dbx.y: nil pointer")
	assert.Equal(t, []string{
		"templates/calls.yaml: it needs a dependency that is missing",
		"templates/reads.yaml: it needs a dependency that is missing",
		"templates/refuses.yaml: it needs a dependency that is missing",
	}, uncheckedOf(unit))
	assert.True(t, rendertest.Named(t, unit, "half").Unfinished)
	assert.False(t, rendertest.Named(t, unit, "app").Unfinished)
}

func TestLocalDependenciesAreRenderedWhereTheyAre(t *testing.T) {
	needHelm(t)
	rendertest.Enter(t, subchart("app", "app")+
		"dependencies: [{name: db, version: 1.0.0, repository: 'file://../lib/store', alias: cache}]\n"+
		subchart("lib/store", "db")+"dependencies: [{name: base, version: 1.0.0, repository: 'file://../base'}]\n"+
		configMap("lib/store/templates/a.yaml", "{{ .Chart.Name }}")+
		subchart("lib/base", "base")+configMap("lib/base/templates/b.yaml", "base"))
	rendertest.Pack(t, "app/charts/db-1.0.0.tgz", subchart("db", "db")+configMap("db/templates/a.yaml", "stale"))
	unit := rendered(t.Context(), "app")
	require.Empty(t, problemsOf(unit))
	assert.Equal(t, []string{"base", "cache"}, namesOf(unit))
	assert.Equal(t, "lib/store/templates/a.yaml:3", rendertest.PlaceOf(rendertest.Named(t, unit, "cache"), "metadata"))
	assert.Equal(t, "lib/base/templates/b.yaml:3", rendertest.PlaceOf(rendertest.Named(t, unit, "base"), "metadata"))

	files, err := workspace.Disk("")
	require.NoError(t, err)
	assert.Equal(t, []string{files.RealPath("lib/store"), files.RealPath("lib/base")}, LocalDependencies(files, "app"))
}

func TestSubchartsNameTheirRealFiles(t *testing.T) {
	needHelm(t)
	rendertest.Enter(t, chartYAML+"dependencies: [{name: sub, version: 1.0.0, alias: cache}]\n"+
		subchart("charts/folder", "sub")+configMap("charts/folder/templates/a.yaml", "aliased"))
	rendertest.Pack(t, "charts/p-1.0.0.tgz", subchart("p", "p")+configMap("p/templates/a.yaml", "packed")+
		configMap("p/templates/b.yaml", `{{ fail "no good" }}`))
	unit := rendered(t.Context(), ".")
	assert.Equal(t, []string{"charts/p-1.0.0.tgz:1 input/render: helm fails: no good"}, problemsOf(unit))
	assert.Equal(t, "charts/folder/templates/a.yaml:2", rendertest.PlaceOf(rendertest.Named(t, unit, "aliased"), "kind"))
	assert.Equal(t, "charts/p-1.0.0.tgz:1", rendertest.PlaceOf(rendertest.Named(t, unit, "packed"), "kind"))
}
