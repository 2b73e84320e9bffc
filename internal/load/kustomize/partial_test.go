package kustomize

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/render/rendertest"
)

const remoteBase = "https://git.example/org/repo//base"

func configMap(name string) string {
	return "{apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + "}, data: {a: b}}\n"
}

// namesOf lists the objects, with a question mark after those that are unfinished.
func namesOf(unit render.Unit) (names []string) {
	for _, object := range unit.Objects {
		name := object.Document.Root.Get("metadata", "name").Str()
		if object.Unfinished {
			name += "?"
		}
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}

// problemsOf lists places and rules, with "offline" for the rule where nothing is wrong.
func problemsOf(unit render.Unit) (problems []string) {
	for _, problem := range unit.Problems {
		rule := problem.Rule
		if problem.Offline {
			rule = "offline"
		}
		problems = append(problems, fmt.Sprintf("%s:%d %s", filepath.ToSlash(problem.File), problem.Line, rule))
	}
	return problems
}

func uncheckedOf(unit render.Unit) (files []string) {
	for _, entry := range unit.Unchecked {
		files = append(files, filepath.ToSlash(entry.File))
	}
	return files
}

func TestTheRestIsBuilt(t *testing.T) {
	const (
		withRemote = podFile + top + "resources: [pod.yaml, " + remoteBase + "]\n"
		offline    = "kustomization.yaml:1 offline"
	)
	for name, test := range map[string]struct {
		files                        string
		objects, problems, unchecked []string
	}{
		"remote base": {files: withRemote + "namePrefix: x-\n", objects: []string{"x-p"}, problems: []string{offline}},
		"only remote": {files: top + "resources: [" + remoteBase + "]\n", problems: []string{offline}},
		"patch of a remote object": {
			files:   withRemote + "patches: [{path: p.yaml}]\n-- p.yaml --\n" + configMap("far"),
			objects: []string{"p"}, problems: []string{offline}, unchecked: []string{"p.yaml"},
		},
		"merge into a remote object": {
			files:   withRemote + "configMapGenerator: [{name: far, behavior: merge, literals: [a=b]}]\n",
			objects: []string{"p"}, problems: []string{offline}, unchecked: []string{"kustomization.yaml"},
		},
		"replicas of a remote object": {
			files:   withRemote + "replicas: [{name: far, count: 2}]\n",
			objects: []string{"p?"}, problems: []string{offline}, unchecked: []string{"kustomization.yaml"},
		},
		"replacement from a remote object": {
			files: withRemote + "replacements:\n- source: {kind: Secret, name: far}\n" +
				"  targets: [{select: {kind: Pod}, fieldPaths: [spec.containers.0.image]}]\n",
			objects: []string{"p?"}, problems: []string{offline}, unchecked: []string{"kustomization.yaml"},
		},
		"unknown field beside a remote base": {
			files:   withRemote + "patchez: 1\n",
			objects: []string{"p?"}, problems: []string{offline, "kustomization.yaml:2 input/render"},
		},
		"unknown list": {
			files:   podFile + top + "resources: [pod.yaml]\npatchez: [a, b]\n",
			objects: []string{"p?"}, problems: []string{"kustomization.yaml:2 input/render"},
		},
		"remote component": {
			files:   podFile + top + "resources: [pod.yaml]\ncomponents: [" + remoteBase + "]\n",
			objects: []string{"p?"}, problems: []string{"kustomization.yaml:2 offline"},
		},
		"missing patch of one base": {
			files: podFile + top + "resources: [pod.yaml, a]\n-- a/kustomization.yaml --\nresources: [c.yaml]\n" +
				"patches: [{path: gone.yaml}]\n-- a/c.yaml --\n" + configMap("c"),
			objects: []string{"c?", "p"}, problems: []string{"a/kustomization.yaml:2 input/render"},
		},
		"one broken document": {
			files:   top + "resources: [c.yaml]\n-- c.yaml --\n" + configMap("c") + "---\na: b: c\n",
			objects: []string{"c"}, problems: []string{"c.yaml:3 input/syntax"},
		},
		"resource without a kind": {
			files:   podFile + top + "resources:\n- pod.yaml\n- c.yaml\n-- c.yaml --\nmetadata: {name: c}\n",
			objects: []string{"p"}, problems: []string{"kustomization.yaml:3 input/render"}, unchecked: []string{"c.yaml"},
		},
		"two bases that fail": {
			files: podFile + top + "resources: [pod.yaml, a, b]\n" +
				"-- a/kustomization.yaml --\nreplicas: [{name: x, count: 1}]\n" +
				"-- b/kustomization.yaml --\nreplicas: [{name: x, count: 1}]\n",
			objects:  []string{"p"},
			problems: []string{"a/kustomization.yaml:1 input/render", "b/kustomization.yaml:1 input/render"},
		},
		"lone component": {
			files: podFile + top + "kind: Component\nresources: [pod.yaml]\npatches: [{path: p.yaml}]\n-- p.yaml --\n" +
				configMap("far"),
			objects: []string{"p?"}, problems: []string{offline}, unchecked: []string{"p.yaml"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			rendertest.Enter(t, test.files)
			unit := built(".")
			assert.Equal(t, test.objects, namesOf(unit))
			assert.Equal(t, test.problems, problemsOf(unit))
			assert.Equal(t, test.unchecked, uncheckedOf(unit))
		})
	}
}

func TestBaseThatCannotBeIncludedIsBuiltAlone(t *testing.T) {
	const base = "resources: [c.yaml]\n"
	rendertest.Enter(t, top+"resources: [a, b]\n"+
		"-- a/kustomization.yaml --\n"+base+"-- a/c.yaml --\n"+configMap("c")+
		"-- b/kustomization.yaml --\n"+base+"-- b/c.yaml --\n"+configMap("c"))
	unit := built(".")
	assert.Equal(t, []string{"kustomization.yaml:1 input/render"}, problemsOf(unit))
	assert.Equal(t, []string{"c"}, namesOf(unit))
	assert.Equal(t, []render.Source{Overlay("b")}, unit.More)
}

func TestAtSignInFileNames(t *testing.T) {
	t.Chdir(rendertest.Cases + "/../faults/kustomize-at-sign")
	unit := built(".")
	require.Empty(t, unit.Problems)
	assert.Len(t, unit.Objects, 2)
	assert.Equal(t, "app@v1/c.yaml:2", rendertest.PlaceOf(rendertest.Named(t, unit, "a"), "kind"))
}
