package kustomize

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/trellis/trellis/internal/load/render/rendertest"

	"github.com/trellis/trellis/internal/load/render"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/trellis/trellis/internal/core/tree"
)

func TestPatchesCase(t *testing.T) {
	t.Chdir(rendertest.Cases + "/37-kustomize-patches")
	unit := built("prod")
	require.Empty(t, unit.Problems)
	require.Len(t, unit.Objects, 1)
	assert.Equal(t, []string{"base/app.yaml", "base/kustomization.yaml", "prod/host.yaml", "prod/kustomization.yaml",
		"prod/scale.yaml"}, unit.Files)
	cart := unit.Objects[0]
	for path, want := range map[string][2]string{
		"spec.replicas":              {"3", "prod/scale.yaml:6"},
		"metadata.namespace":         {"shop", "prod/kustomization.yaml:3"},
		"spec.template.spec.hostPID": {"true", "prod/host.yaml:2"},
		"spec.template.spec.containers[0].image": {"registry.example/app:1.4.2",
			"prod/kustomization.yaml:6"},
		"spec.template.spec.containers[0].resources.requests.cpu": {"50m", "base/app.yaml:19"},
	} {
		assert.Equal(
			t,
			want,
			[2]string{
				cart.Document.Root.At(tree.ParsePath(path)).Text,
				rendertest.PlaceOf(cart, path),
			},
		)
	}
	assert.Equal(t, "base/app.yaml:1", rendertest.PlaceOf(cart, ""))
}

func TestSameObjectInOverlaysCase(t *testing.T) {
	t.Chdir(rendertest.Cases + "/38-same-object-in-overlays")
	east, west := built("east"), built("west")
	require.Len(t, east.Objects, 2)
	require.Len(t, west.Objects, 1)
	assert.Equal(t, "west", west.Name)
	assert.Equal(t, "base/app.yaml:7", rendertest.PlaceOf(east.Objects[0], "spec.replicas"))
	assert.Equal(t, "base/app.yaml:7", rendertest.PlaceOf(west.Objects[0], "spec.replicas"))
	assert.Equal(t, "east/pdb.yaml:7", rendertest.PlaceOf(east.Objects[1], "spec.maxUnavailable"))
}

// unmarked is what Kustomize makes of the files as they are.
func unmarked(dir string) ([]string, error) {
	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).
		Run(filesys.MakeFsOnDisk(), dir)
	if err != nil {
		return nil, err
	}
	var texts []string
	for _, object := range built.Resources() {
		text, err := object.MarshalJSON()
		if err != nil {
			return nil, err
		}
		texts = append(texts, string(text))
	}
	return texts, nil
}

func texts(unit render.Unit) []string {
	var all []string
	for _, object := range unit.Objects {
		all = append(all, string(object.Document.Text))
	}
	return all
}

func TestOverlaysMatchKustomizeAndLocateFields(t *testing.T) {
	files, err := filepath.Glob("testdata/overlays/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		archive, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, ending := range []string{"\n", "\r\n"} {
			t.Run(fmt.Sprintf("%s %q", filepath.Base(file), ending), func(t *testing.T) {
				rendertest.Enter(
					t,
					strings.ReplaceAll(
						strings.ReplaceAll(string(archive), "\n", ending),
						" --"+ending,
						" --\n",
					),
				)
				unit := built("top")
				require.Empty(t, unit.Problems)
				want, err := unmarked("top")
				require.NoError(t, err)
				assert.Equal(t, want, texts(unit))
				rendertest.CheckWants(t, string(archive), unit)
			})
		}
	}
}

const podFile = "-- pod.yaml --\napiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec:\n" +
	"  containers: [{name: a, image: b}]\n"

func TestInlinePatchKeepsItsColumn(t *testing.T) {
	rendertest.Enter(
		t,
		podFile+"-- kustomization.yaml --\nresources: [pod.yaml]\npatches:\n- patch: |\n\n    apiVersion: v1\n"+
			"    kind: Pod\n    metadata: {name: p}\n    spec: {hostPID: true}\n",
	)
	origin := rendertest.Named(t, built("."), "p").Locate(tree.Keys("spec", "hostPID"))
	assert.Equal(t, tree.Position{Line: 8, Column: 12}, origin.Pos)
	assert.Equal(t, "    spec: {hostPID: true}", string(origin.Document.LineText(8)))
}

func TestDuplicateKeyIsReportedAndTheRestRendered(t *testing.T) {
	rendertest.Enter(
		t,
		podFile+"  hostPID: false\n  hostPID: true\n-- kustomization.yaml --\nresources: [pod.yaml]\n",
	)
	unit := built(".")
	require.Len(t, unit.Problems, 1)
	assert.Contains(t, rendertest.Summary(unit.Problems[0]), "pod.yaml:7 input/duplicate-key")
	assert.Equal(
		t,
		"pod.yaml:7",
		rendertest.PlaceOf(rendertest.Named(t, unit, "p"), "spec.hostPID"),
	)
}

func TestBlockScalarAtTheEndGainsNoLineBreak(t *testing.T) {
	rendertest.Enter(t, top+"resources: [c.yaml]\n")
	const text = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\ndata:\n  a: |\n    b"
	require.NoError(t, os.WriteFile("c.yaml", []byte(text), 0o600))
	assert.Equal(t, "b", rendertest.Named(t, built("."), "c").Document.Root.Get("data", "a").Str())
}

func TestEncryptedResources(t *testing.T) {
	files, err := filepath.Glob(rendertest.Cases + "/39-sops/*")
	require.NoError(t, err)
	archive := "-- kustomization.yaml --\nnamespace: prod\nresources: [0.yaml, 1.yaml, binary.json]\n" +
		"-- binary.json --\n" + `{"data": "ENC[x]", "sops": {"mac": "ENC[y]"}}` + "\n"
	for i, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		archive += fmt.Sprintf("-- %d.yaml --\n%s", i, text)
	}
	rendertest.Enter(t, archive)
	unit := built(".")
	assert.Empty(t, unit.Problems)
	require.Len(t, unit.Objects, 3)
	assert.Equal(
		t,
		"prod",
		rendertest.Named(t, unit, "cart-db").Document.Root.Get("metadata", "namespace").Str(),
	)
	assert.Equal(t, "binary.json:1", rendertest.PlaceOf(unit.Objects[2], "data"))
}

func TestLinkedOverlayNamesRealFiles(t *testing.T) {
	rendertest.Enter(t, strings.Replace(podFile, "pod.yaml", "apps/base/pod.yaml", 1)+
		"-- apps/base/kustomization.yaml --\nresources: [pod.yaml]\n-- apps/prod/kustomization.yaml --\n"+
		"resources: [../base]\n")
	require.NoError(t, os.Symlink("apps/prod", "live"))
	assert.Equal(
		t,
		"apps/base/pod.yaml:4",
		rendertest.PlaceOf(rendertest.Named(t, built("live"), "p"), "spec"),
	)
}

func TestOwnSchemaDoesNotReachOtherBuilds(t *testing.T) {
	const files = `
-- base/kustomization.yaml --
resources: [thing.yaml]
patches:
- patch: '{apiVersion: a.example/v1, kind: Thing, metadata: {name: t}, parts: [{name: b}]}'
-- base/thing.yaml --
{apiVersion: a.example/v1, kind: Thing, metadata: {name: t}, parts: [{name: a}]}
-- own/kustomization.yaml --
resources: [../base]
openapi: {path: schema.yaml}
-- own/schema.yaml --
definitions:
  Thing:
    x-kubernetes-group-version-kind: [{group: a.example, version: v1, kind: Thing}]
    properties:
      parts: {type: array, items: {type: object}, x-kubernetes-patch-strategy: merge,
        x-kubernetes-patch-merge-key: name}
`
	rendertest.Enter(t, files)
	var builds sync.WaitGroup
	for i := range 8 {
		builds.Go(func() {
			dir, parts := "base", 1
			if i%4 == 1 {
				dir, parts = "own", 2
			}
			if unit := built(dir); assert.Len(t, unit.Objects, 1, unit.Problems) {
				assert.Len(t, unit.Objects[0].Document.Root.Get("parts").Items(), parts, dir)
			}
		})
	}
	builds.Wait()
}

func BenchmarkOverlay(b *testing.B) {
	b.Chdir(rendertest.Cases + "/37-kustomize-patches")
	for b.Loop() {
		built("prod").Objects[0].Locate(tree.Keys("spec", "replicas"))
	}
}

func BenchmarkFirstStrategicMerge(b *testing.B) {
	for b.Loop() {
		holdSchema(true, true)()
		holdSchema(true, false)()
	}
}

func BenchmarkFiftyOverlaysOfOneBase(b *testing.B) {
	app, err := os.ReadFile(rendertest.Cases + "/37-kustomize-patches/base/app.yaml")
	require.NoError(b, err)
	archive := "-- base/kustomization.yaml --\nresources: [apps.yaml]\n-- base/apps.yaml --\n"
	for i := range 10 {
		archive += "---\n" + strings.ReplaceAll(string(app), "cart", fmt.Sprint("cart", i))
	}
	for i := range 50 {
		archive += fmt.Sprintf("-- %d/kustomization.yaml --\nresources: [../base]\nnamespace: team%[1]d\npatches:\n"+
			"- patch: '{apiVersion: apps/v1, kind: Deployment, metadata: {name: cart0}, spec: {replicas: 3}}'\n", i)
	}
	rendertest.Enter(b, archive)
	holdSchema(true, false)()
	for name, build := range map[string]func(string) int{
		"located": func(dir string) int { return len(built(dir).Objects) },
		"kustomize alone": func(dir string) int {
			objects, _ := unmarked(dir)
			return len(objects)
		},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for i := range 50 {
					require.Equal(b, 10, build(fmt.Sprint(i)))
				}
			}
		})
	}
}

func built(dir string) render.Unit {
	return rendertest.Render(context.Background(), Overlay(dir), render.Target{})
}
