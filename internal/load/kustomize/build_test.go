package kustomize_test

import (
	"strings"
	"testing"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/kustomize"
	"github.com/trellis/trellis/internal/load/render"
	"github.com/trellis/trellis/internal/load/render/rendertest"
)

const editedFiles = `
-- spec.yaml --
namespace: shop
images:
  - name: web
    newTag: "2"
patches:
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/replicas
        value: 3
  - target: {kind: Job}
    patch: '[{"op": "add", "path": "/spec/suspend", "value": true}]'
  - target: {name: wep}
    patch: '[{"op": "add", "path": "/spec/paused", "value": true}]'
-- repo/app/kustomization.yaml --
namespace: other
resources: [../shared/web.yaml]
images:
  - {name: web, newTag: "1"}
-- repo/shared/web.yaml --
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  template:
    spec:
      containers: [{name: web, image: web}]
`

func specEdits(t *testing.T) (edits []kustomize.Edit) {
	t.Helper()
	spec, _, _ := strings.Cut(strings.TrimPrefix(editedFiles, "\n-- spec.yaml --\n"), "-- repo")
	docs, err := tree.ParseAll([]byte(spec))
	if err != nil {
		t.Fatal(err)
	}
	locate := func(path tree.Path) render.Origin {
		node, _ := docs[0].Root.Nearest(path)
		return render.Origin{File: "spec.yaml", Pos: node.KeyPos, Document: docs[0]}
	}
	for _, field := range docs[0].Root.Children {
		edits = append(edits, kustomize.EditFrom(field.Key, docs[0].Root, tree.Keys(field.Key), locate))
	}
	return edits
}

func TestBuildLocatesEdits(t *testing.T) {
	rendertest.Enter(t, editedFiles)
	plain := kustomize.Build{Dir: "repo/shared", IsGenerated: true, Resources: []string{"web.yaml"}}
	builds := map[string]kustomize.Build{
		"written":   {Dir: "repo/app", Unrestricted: true, Root: "repo"},
		"generated": plain,
		"in memory": {Objects: rendertest.Render(t.Context(), plain, render.Target{}).Objects},
	}
	for name, build := range builds {
		build.Edits = specEdits(t)
		unit := rendertest.Render(t.Context(), build, render.Target{})
		if len(unit.Problems) != 1 || unit.Problems[0].Line != 13 || !unit.Problems[0].InComponent {
			t.Fatalf("%s: want only the patch for wep to be reported, got %v", name, unit.Problems)
		}
		for path, want := range map[string]string{
			"metadata.namespace": "spec.yaml:1", "spec.replicas": "spec.yaml:9",
			"spec.template.spec.containers[0].image": "spec.yaml:4", "spec.template": "repo/shared/web.yaml:5",
		} {
			if got := rendertest.PlaceOf(rendertest.Named(t, unit, "web"), path); got != want {
				t.Errorf("%s: %s is at %s, want %s", name, path, got, want)
			}
		}
	}
}

func TestBuildKeepsToItsSource(t *testing.T) {
	rendertest.Enter(t, editedFiles)
	ignoresFiles := func(_ string, isDir bool) bool { return !isDir }
	for want, build := range map[string]kustomize.Build{
		"outside the kustomization's folder": {Dir: "repo/app", Root: "repo"},
		"outside the source":                 {Dir: "repo/app", Root: "repo/app", Unrestricted: true},
		"ignore rules":                       {Dir: "repo/app", Root: "repo", Unrestricted: true, IsIgnored: ignoresFiles},
	} {
		unit := rendertest.Render(t.Context(), build, render.Target{})
		if len(unit.Objects) > 0 || len(unit.Problems) != 1 || !strings.Contains(unit.Problems[0].Message, want) {
			t.Errorf("want %q and no object, got %v", want, unit.Problems)
		}
	}
}
