package render

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/trellis/trellis/internal/core/tree"
)

func TestPatchesCase(t *testing.T) {
	t.Chdir(cases + "/37-kustomize-patches")
	unit := Overlay("prod")
	require.Empty(t, unit.Findings)
	require.Len(t, unit.Objects, 1)
	assert.Equal(t, []string{"base/app.yaml", "base/kustomization.yaml", "prod/host.yaml", "prod/kustomization.yaml", "prod/scale.yaml"}, unit.Files)
	cart := unit.Objects[0]
	for path, want := range map[string][2]string{
		"spec.replicas":                                           {"3", "prod/scale.yaml:6"},
		"metadata.namespace":                                      {"shop", "prod/kustomization.yaml:3"},
		"spec.template.spec.hostPID":                              {"true", "prod/host.yaml:2"},
		"spec.template.spec.containers[0].image":                  {"registry.example/app:1.4.2", "prod/kustomization.yaml:6"},
		"spec.template.spec.containers[0].resources.requests.cpu": {"50m", "base/app.yaml:19"},
	} {
		assert.Equal(t, want, [2]string{cart.Document.Root.At(tree.ParsePath(path)).Text, placeOf(cart, path)})
	}
	assert.Equal(t, "base/app.yaml:1", placeOf(cart, ""))
}

func TestSameObjectInOverlaysCase(t *testing.T) {
	t.Chdir(cases + "/38-same-object-in-overlays")
	east, west := Overlay("east"), Overlay("west")
	require.Len(t, east.Objects, 2)
	require.Len(t, west.Objects, 1)
	assert.Equal(t, "west", west.Name)
	assert.Equal(t, "base/app.yaml:7", placeOf(east.Objects[0], "spec.replicas"))
	assert.Equal(t, "base/app.yaml:7", placeOf(west.Objects[0], "spec.replicas"))
	assert.Equal(t, "east/pdb.yaml:7", placeOf(east.Objects[1], "spec.maxUnavailable"))
}

// unmarked is what Kustomize makes of the files as they are.
func unmarked(dir string) ([]string, error) {
	defer silenceKustomize()()
	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), dir)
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

func texts(unit Unit) []string {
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
				enter(t, strings.ReplaceAll(strings.ReplaceAll(string(archive), "\n", ending), " --"+ending, " --\n"))
				unit := Overlay("top")
				require.Empty(t, unit.Findings)
				want, err := unmarked("top")
				require.NoError(t, err)
				assert.Equal(t, want, texts(unit))
				checkWants(t, string(archive), unit)
			})
		}
	}
}

const podFile = "-- pod.yaml --\napiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec:\n  containers: [{name: a, image: b}]\n"

func TestInlinePatchKeepsItsColumn(t *testing.T) {
	enter(t, podFile+"-- kustomization.yaml --\nresources: [pod.yaml]\npatches:\n- patch: |\n\n    apiVersion: v1\n    kind: Pod\n    metadata: {name: p}\n    spec: {hostPID: true}\n")
	origin := named(t, Overlay("."), "p").Locate(tree.Keys("spec", "hostPID"))
	assert.Equal(t, tree.Position{Line: 8, Column: 12}, origin.Pos)
	assert.Equal(t, "    spec: {hostPID: true}", string(origin.Document.LineText(8)))
}

func TestDuplicateKeyIsReportedAndTheRestRendered(t *testing.T) {
	enter(t, podFile+"  hostPID: false\n  hostPID: true\n-- kustomization.yaml --\nresources: [pod.yaml]\n")
	unit := Overlay(".")
	require.Len(t, unit.Findings, 1)
	assert.Contains(t, summary(unit.Findings[0]), "pod.yaml:7 input/duplicate-key")
	assert.Equal(t, "pod.yaml:7", placeOf(named(t, unit, "p"), "spec.hostPID"))
}

func TestEncryptedResources(t *testing.T) {
	files, err := filepath.Glob(cases + "/39-sops/*")
	require.NoError(t, err)
	archive := "-- kustomization.yaml --\nnamespace: prod\nresources: [0.yaml, 1.yaml, binary.json]\n" +
		"-- binary.json --\n" + `{"data": "ENC[x]", "sops": {"mac": "ENC[y]"}}` + "\n"
	for i, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		archive += fmt.Sprintf("-- %d.yaml --\n%s", i, text)
	}
	enter(t, archive)
	unit := Overlay(".")
	assert.Empty(t, unit.Findings)
	require.Len(t, unit.Objects, 3)
	assert.Equal(t, "prod", named(t, unit, "cart-db").Document.Root.Get("metadata", "namespace").Str())
	assert.Equal(t, "binary.json:1", placeOf(unit.Objects[2], "data"))
}

func TestLinkedOverlayNamesRealFiles(t *testing.T) {
	enter(t, strings.Replace(podFile, "pod.yaml", "apps/base/pod.yaml", 1)+
		"-- apps/base/kustomization.yaml --\nresources: [pod.yaml]\n-- apps/prod/kustomization.yaml --\nresources: [../base]\n")
	require.NoError(t, os.Symlink("apps/prod", "live"))
	assert.Equal(t, "apps/base/pod.yaml:4", placeOf(named(t, Overlay("live"), "p"), "spec"))
}

func TestWarningsStayOffStandardError(t *testing.T) {
	archive, err := os.ReadFile("testdata/overlays/transformers.txtar")
	require.NoError(t, err)
	enter(t, string(archive))
	capture, err := os.Create("stderr")
	require.NoError(t, err)
	defer capture.Close()
	silenceKustomize()()
	stderr, logged := os.Stderr, log.Writer()
	defer func() { os.Stderr = stderr; log.SetOutput(logged) }()
	require.IsType(t, kustomizeLog{}, logged)
	os.Stderr = capture
	log.SetOutput(kustomizeLog{capture})

	require.NotEmpty(t, Overlay("top").Objects)
	assert.Same(t, capture, os.Stderr)
	log.Print("from elsewhere")
	text, err := os.ReadFile("stderr")
	require.NoError(t, err)
	assert.Regexp(t, `^[^\n]*from elsewhere\n$`, string(text))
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
      parts: {type: array, items: {type: object}, x-kubernetes-patch-strategy: merge, x-kubernetes-patch-merge-key: name}
`
	enter(t, files)
	var builds sync.WaitGroup
	for i := range 8 {
		builds.Go(func() {
			dir, parts := "base", 1
			if i%4 == 1 {
				dir, parts = "own", 2
			}
			if unit := Overlay(dir); assert.Len(t, unit.Objects, 1, unit.Findings) {
				assert.Len(t, unit.Objects[0].Document.Root.Get("parts").Items(), parts, dir)
			}
		})
	}
	builds.Wait()
}

func BenchmarkOverlay(b *testing.B) {
	b.Chdir(cases + "/37-kustomize-patches")
	for b.Loop() {
		Overlay("prod").Objects[0].Locate(tree.Keys("spec", "replicas"))
	}
}

func BenchmarkFirstStrategicMerge(b *testing.B) {
	for b.Loop() {
		holdSchema(true, true)()
		holdSchema(true, false)()
	}
}

func BenchmarkFiftyOverlaysOfOneBase(b *testing.B) {
	app, err := os.ReadFile(cases + "/37-kustomize-patches/base/app.yaml")
	require.NoError(b, err)
	archive := "-- base/kustomization.yaml --\nresources: [apps.yaml]\n-- base/apps.yaml --\n"
	for i := range 10 {
		archive += "---\n" + strings.ReplaceAll(string(app), "cart", fmt.Sprint("cart", i))
	}
	for i := range 50 {
		archive += fmt.Sprintf("-- %d/kustomization.yaml --\nresources: [../base]\nnamespace: team%[1]d\npatches:\n"+
			"- patch: '{apiVersion: apps/v1, kind: Deployment, metadata: {name: cart0}, spec: {replicas: 3}}'\n", i)
	}
	enter(b, archive)
	holdSchema(true, false)()
	for name, build := range map[string]func(string) int{
		"located": func(dir string) int { return len(Overlay(dir).Objects) },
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
