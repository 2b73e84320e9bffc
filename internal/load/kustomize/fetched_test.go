package kustomize

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/render/rendertest"
)

const (
	repository  = "https://user:hunter2@git.example/o/r"
	fetchedBase = top + "resources:\n- " + repository + "//app?ref=v1\n"
	baseTop     = "-- app/kustomization.yaml --\n"
	basePod     = "-- app/pod.yaml --\napiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec:\n  hostPID: true\n"
)

func fileAt(url string) remote.Source {
	return remote.Source{Kind: remote.File, URL: url}
}

func withBase(t *testing.T, files string) *rendertest.Pinned {
	t.Helper()
	pinned := &rendertest.Pinned{}
	pinned.Add(t, remote.Source{Kind: remote.Git, URL: repository, Version: "v1"}, files)
	return pinned
}

// builtWith also holds that nothing which users are shown has the store's path or a credential.
func builtWith(t *testing.T, pinned *rendertest.Pinned) render.Unit {
	t.Helper()
	unit := rendertest.Render(t.Context(), Overlay("."), render.Target{Remote: pinned})
	shown := rendertest.Shown(unit)
	for _, hidden := range []string{rendertest.StoreName, "hunter2", linkPrefix} {
		assert.NotContains(t, shown, hidden)
	}
	return unit
}

func TestRemoteBaseStandsAtItsEntry(t *testing.T) {
	rendertest.Enter(t, fetchedBase+"patches:\n- patch: |\n    {apiVersion: v1, kind: Pod, metadata: {name: p},\n"+
		"     spec: {hostIPC: true}}\n")
	unit := builtWith(t, withBase(t, basePod+baseTop+"resources: [pod.yaml]\nimages: [{name: idle, newTag: x}]\n"))
	assert.Empty(t, unit.Problems)
	assert.Empty(t, unit.Unchecked)
	assert.Equal(t, []string{"kustomization.yaml"}, unit.Files)
	pod, field := rendertest.Named(t, unit, "p"), tree.ParsePath("spec.hostPID")
	assert.Equal(t, "kustomization.yaml:2", rendertest.PlaceOf(pod, "spec.hostPID"))
	assert.Equal(t, "https://git.example/o/r//app/pod.yaml?ref=v1, line 5", pod.Locate(field).Remote)
	assert.Equal(t, "kustomization.yaml:6", rendertest.PlaceOf(pod, "spec.hostIPC"))
	_, _, canBeEdited := pod.Written(field)
	assert.False(t, canBeEdited)
}

func TestRemoteInsideRemote(t *testing.T) {
	rendertest.Enter(t, fetchedBase)
	pinned := withBase(t, baseTop+"resources: [https://h.example/a.yaml, https://h.example/b.yaml]\n"+
		"components: [git@h.example:o/c]\n")
	assert.Equal(t, []string{"kustomization.yaml:2 offline"}, problemsOf(builtWith(t, pinned))[:1])
	component := remote.Source{Kind: remote.Git, URL: "git@h.example:o/c"}
	require.Equal(t, []remote.Source{fileAt("https://h.example/a.yaml"), fileAt("https://h.example/b.yaml"), component},
		pinned.Missed())

	for _, name := range []string{"a", "b"} {
		pinned.Add(t, fileAt("https://h.example/"+name+".yaml"), "{apiVersion: v1, kind: Pod, metadata: {name: "+name+"}}")
	}
	pinned.Add(t, component, top+"apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nnamePrefix: x-\n")
	unit := builtWith(t, pinned)
	assert.Empty(t, unit.Problems)
	assert.Equal(t, []string{"x-a", "x-b"}, namesOf(unit))
	assert.Equal(t, "kustomization.yaml:2", rendertest.PlaceOf(unit.Objects[1], "kind"))
	assert.Equal(t, "https://h.example/b.yaml, line 1", unit.Objects[1].Locate(nil).Remote)
}

func TestRemoteFilesOfOtherFields(t *testing.T) {
	rendertest.Enter(t, podFile+top+"resources: [pod.yaml]\npatches: [{path: 'https://h.example/patch?token=hunter2'}]\n"+
		"configMapGenerator:\n- name: c\n  files: [https://h.example/a.txt, k=https://h.example/b.txt]\n"+
		"  envs: [https://h.example/env]\ntransformers: [https://h.example/t.yaml]\n")
	pinned := &rendertest.Pinned{}
	builtWith(t, pinned)
	assert.Len(t, pinned.Missed(), 5)
	for name, text := range map[string]string{
		"patch?token=hunter2": "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {hostPID: true}}",
		"a.txt":               "1", "b.txt": "2", "env": "E=3\n",
		"t.yaml": "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: t}, path: 'https://h.example/inner'}",
		"inner":  "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {hostIPC: true}}",
	} {
		pinned.Add(t, fileAt("https://h.example/"+name), text)
	}
	unit := builtWith(t, pinned)
	require.Empty(t, unit.Problems)
	data := rendertest.Named(t, unit, "c-").Document.Root.Get("data")
	assert.JSONEq(t, `{"a.txt": "1", "k": "2", "E": "3"}`, string(data.JSON()))
	assert.Equal(t, "kustomization.yaml:2", rendertest.PlaceOf(rendertest.Named(t, unit, "p"), "spec.hostPID"))
	assert.Equal(t, "kustomization.yaml:7", rendertest.PlaceOf(rendertest.Named(t, unit, "p"), "spec.hostIPC"))
}

func TestAddressOfFileOrRepository(t *testing.T) {
	const address = "https://h.example/o/r/app"
	file := remote.Source{Kind: remote.File, URL: address, MayBeAbsent: true}
	for answer, want := range map[string]string{
		"": "p", "<html>a page</html>": "p", "{apiVersion: v1, kind: Pod, metadata: {name: file}}": "file",
	} {
		rendertest.Enter(t, top+"resources: ["+address+"]\n")
		pinned := &rendertest.Pinned{}
		pinned.Add(t, remote.Source{Kind: remote.Git, URL: "https://h.example/o/r"}, basePod+baseTop+"resources: [pod.yaml]")
		if pinned.Set(file, ""); answer != "" {
			pinned.Add(t, file, answer)
		}
		assert.Equal(t, []string{want}, namesOf(builtWith(t, pinned)))
	}
}

func TestFaultsOfRemoteBase(t *testing.T) {
	outside := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(outside, "kustomization.yaml"), []byte("namePrefix: x"), 0o600))
	for files, want := range map[string]string{
		"-- other/x --\n":                                          `has no folder "app"`,
		"-- app/x --\n":                                            `"https://git.example/o/r//app?ref=v1" has no`,
		baseTop + "resources: [gone.yaml]":                         `"gone.yaml" does not exist`,
		baseTop + "resources: [../..]":                             "outside its repository",
		baseTop + fmt.Sprintf("resources: [%q]", outside):          "outside its repository",
		baseTop + "resources: ['file:///srv/r']":                   "outside its repository",
		baseTop + "secretGenerator: [{name: a, files: [../../x]}]": "outside its repository",
		baseTop + "resources: ['" + repository + "//app?ref=v1']":  "includes itself",
		baseTop + "resources: [":                                   "input/syntax",
		baseTop + "resourses: [a]":                                 "kustomize fails",
		basePod + baseTop + "resources: [pod.yaml, ./pod.yaml]":    "kustomize fails",
		baseTop + "kind: Component":                                "kustomize fails",
	} {
		t.Run(want, func(t *testing.T) {
			rendertest.Enter(t, fetchedBase)
			unit := builtWith(t, withBase(t, files))
			require.Len(t, unit.Problems, 1)
			assert.Regexp(t, "^kustomization.yaml:[12] ", rendertest.Summary(unit.Problems[0]))
			assert.Contains(t, rendertest.Summary(unit.Problems[0]), want)
			assert.Empty(t, unit.More)
		})
	}
}
