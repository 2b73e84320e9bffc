package release

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/helm"
	"github.com/trellis/trellis/internal/load/render"
)

func sourceWith(t *testing.T, name, spec string) source {
	docs, err := tree.ParseAll([]byte("spec: " + spec))
	require.NoError(t, err)
	return source{object: gitops.Object{
		ID: gitops.ID{Namespace: "flux", Name: name}, Root: docs[0].Root,
		Locate: func(tree.Path) render.Origin { return render.Origin{} },
	}}
}

func TestWhatTheSpecTellsHelm(t *testing.T) {
	for spec, want := range map[string]helm.Release{
		"{}":                      {Name: "cart", Namespace: "flux", SkipTests: true},
		"{targetNamespace: shop}": {Name: "shop-cart", Namespace: "shop", SkipTests: true},
		"{targetNamespace: shop, releaseName: own, test: {enable: true}}": {Name: "own", Namespace: "shop"},
		"{install: {crds: Skip, disableHooks: true}}": {
			Name: "cart", Namespace: "flux", SkipTests: true, SkipCRDs: true, SkipHooks: true,
		},
		"{install: {skipCRDs: true}}": {Name: "cart", Namespace: "flux", SkipTests: true, SkipCRDs: true},
	} {
		var got helm.Release
		sourceWith(t, "cart", spec).configure(&got, &values{})
		assert.Equal(t, want, got, spec)
	}
}

func TestALongNameIsShortened(t *testing.T) {
	const fits = "a-name-that-has-exactly-as-many-letters-as-helm-takes"
	assert.Equal(t, fits, sourceWith(t, fits, "{}").name())
	assert.Equal(t, "a-name-that-has-exactly-as-many-letters--cac1dbb21744", sourceWith(t, fits+"x", "{}").name())
}

func TestSingleValuesAreReadAsHelmReadsSet(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{"a.b", "7", `{"a":{"b":7}}`},
		{"a", "007", `{"a":"007"}`},
		{"a", "'7'", `{"a":"7"}`},
		{"a", "True", `{"a":true}`},
		{"a", "{x,2}", `{"a":["x",2]}`},
		{"a", `x\,y`, `{"a":"x,y"}`},
		{`a.b\.c/d`, "", `{"a":{"b.c/d":""}}`},
		{"a[1].b", "x", `{"a":[null,{"b":"x"}]}`},
	} {
		path, isValid := parseTargetPath(c.path)
		require.True(t, isValid, c.path)
		assert.JSONEq(t, c.want, string(new(tree.Node).With(path, parseSingle(c.text, false)).JSON()))
	}
	assert.Nil(t, parseSingle("x,b=y", false))
	assert.Equal(t, "x,b=y", parseSingle("x,b=y", true).Str())
	for _, path := range []string{"a..b", "a[", "a[99999999]", "[0]"} {
		_, isValid := parseTargetPath(path)
		assert.False(t, isValid, path)
	}
}
