package kustomize

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/load/render/rendertest"
)

// patchFor is an entry of patches that fits any object.
func patchFor(target string) string {
	return "- target: " + target + "\n  patch: '[{\"op\": \"add\", \"path\": \"/x\", \"value\": 1}]'\n"
}

func TestNoMatch(t *testing.T) {
	t.Chdir(rendertest.Cases + "/../faults/patch-matches-nothing")
	unit := built(".")
	require.Equal(t, []string{"kustomization.yaml:5 gitops/no-match", "kustomization.yaml:3 gitops/no-match"},
		problemsOf(unit))
	assert.Contains(t, unit.Problems[1].Message, `did you mean "registry.example/web"?`)
	assert.False(t, unit.Problems[0].LeavesOut)
	assert.False(t, unit.Problems[0].InComponent)
	assert.Empty(t, unit.Matched)
}

func TestWhatHasMatchedIsNotReported(t *testing.T) {
	const withPod = podFile + top + "resources: [pod.yaml]\n"
	patchedBase := "-- a/kustomization.yaml --\nresources: [c.yaml]\npatches:\n" + patchFor("{kind: ConfigMap}") +
		"-- a/c.yaml --\n" + configMap("c") + top + "resources: [a]\n"
	for name, files := range map[string]string{
		"target":        withPod + "patches:\n" + patchFor("{name: 'p.*'}"),
		"image":         withPod + "images: [{name: b, newTag: '2'}]\n",
		"renamed image": withPod + "images: [{name: b, newName: c}, {name: c, newTag: '2'}]\n",
		"merged later":  patchedBase + "configMapGenerator: [{name: c, behavior: merge, literals: [c=d]}]\n",
		"deleted later": patchedBase + "patches:\n- patch: |\n    {$patch: delete, apiVersion: v1, kind: ConfigMap, " +
			"metadata: {name: c}}\n",
		"made local later": patchedBase + "commonAnnotations: {" + localConfig + ": 'true'}\n",
		"image from an env file": top + "resources: [a]\nimages: [{name: r.example/e, newTag: '2'}]\n" +
			"-- a/e.env --\nIMAGE=r.example/e:1\n-- a/kustomization.yaml --\nresources: [pod.yaml]\n" +
			"configMapGenerator: [{name: e, envs: [e.env]}]\nreplacements:\n- source: {name: e, fieldPath: data.IMAGE}\n" +
			"  targets: [{select: {kind: Pod}, fieldPaths: [spec.containers.0.image]}]\n-- a/" + podFile[len("-- "):],
		"component included twice": top + "resources: [a, b]\n-- a/kustomization.yaml --\ncomponents: [../c]\n" +
			"-- b/kustomization.yaml --\nresources: [c.yaml]\ncomponents: [../c]\n-- b/c.yaml --\n" + configMap("c") +
			"-- c/kustomization.yaml --\nkind: Component\npatches:\n" + patchFor("{kind: ConfigMap}"),
	} {
		t.Run(name, func(t *testing.T) {
			rendertest.Enter(t, files)
			unit := built(".")
			assert.Empty(t, problemsOf(unit))
			assert.NotEmpty(t, unit.Matched)
		})
	}
}

func TestWhatMayMatchARemoteObjectIsNotReported(t *testing.T) {
	rendertest.Enter(t, top+"resources: ["+remoteBase+"]\nimages: [{name: a, newTag: '2'}]\npatches:\n"+
		patchFor("{kind: Pod}"))
	assert.Equal(t, []string{"kustomization.yaml:1 offline"}, problemsOf(built(".")))
}

func TestComponentMayMatchInAnotherOverlay(t *testing.T) {
	rendertest.Enter(t, "-- a/kustomization.yaml --\ncomponents: [../c]\n"+
		"-- b/kustomization.yaml --\nresources: [c.yaml]\ncomponents: [../c]\n-- b/c.yaml --\n"+configMap("c")+
		"-- c/kustomization.yaml --\nkind: Component\npatches:\n"+patchFor("{kind: ConfigMap}"))
	missing, matching := built("a"), built("b")
	require.Len(t, missing.Problems, 1)
	require.Len(t, matching.Matched, 1)
	assert.True(t, missing.Problems[0].InComponent)
	assert.Equal(t, missing.Problems[0].File, matching.Matched[0].File)
	assert.EqualValues(t, missing.Problems[0].Line, matching.Matched[0].Pos.Line)
}
