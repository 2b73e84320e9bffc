package custom_test

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/custom"
	"github.com/trellis/trellis/internal/validate/manifest"
)

const widget = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\n"

func parse(t testing.TB, text string) *tree.Node {
	t.Helper()
	documents, err := tree.ParseAll([]byte(text))
	require.NoError(t, err)
	return documents[0].Root
}

func widgets(t testing.TB) *tree.Node {
	t.Helper()
	text, err := os.ReadFile("testdata/widgets.yaml")
	require.NoError(t, err)
	return parse(t, string(text))
}

func places(findings []finding.Finding) []string {
	list := []string{}
	for _, found := range findings {
		list = append(list, found.Rule+" "+found.Path.String())
	}
	return list
}

// Each "accepted" is the verdict of kube-apiserver 1.34.3 on `kubectl create --dry-run=server --validate=strict`.
func TestResourcesAreJudgedAsByTheAPIServer(t *testing.T) {
	definition := custom.NewDefinition(widgets(t))
	data, err := os.ReadFile("testdata/verdicts.jsonl")
	require.NoError(t, err)
	var wait sync.WaitGroup
	for line := range bytes.Lines(data) {
		var verdict struct {
			Resource string
			Accepted bool
			Findings []string
		}
		require.NoError(t, json.Unmarshal(line, &verdict))
		resource := parse(t, verdict.Resource)
		wait.Go(func() {
			findings := slices.Concat(manifest.Check(resource, 34).Findings, definition.Validate(resource))
			accepted := len(findings) == 0 || len(findings) == 1 && findings[0].Rule == finding.DeprecatedAPI
			assert.Equal(t, verdict.Accepted, accepted, verdict.Resource)
			assert.Equal(t, verdict.Findings, places(findings), verdict.Resource)
		})
	}
	wait.Wait()
}

func TestMessagesSayWhatToWriteAndQuoteNoValue(t *testing.T) {
	definition := custom.NewDefinition(widgets(t))
	for body, message := range map[string]string{
		"spec: {replica: 1}":                 `unknown field "replica"; did you mean "replicas"?`,
		"replicas: 1":                        `unknown field "replicas" here; it belongs under spec`,
		"spec: {note: {text: a, host: b}}":   `unknown field "host" here; it belongs under spec.target`,
		"spec: {protocol: UDP}":              `unknown field "protocol" here; it belongs under spec.ports[0]`,
		"spec: {zzz: hunter2}":               `unknown field "zzz"`,
		"spec: {description: 1.10}":          "description must be a string, not a number; put it in quotes",
		`spec: {replicas: "3"}`:              "replicas must be an integer, not a string; remove the quotes",
		"spec: {ports: {port: 1}}":           "ports must be a list, not a map; start each item with a dash",
		"spec: {colour: hunter2}":            "colour must be one of red, green",
		"spec: {code: hunter2}":              "code must match the pattern ^[a-z]+$",
		"spec: {since: hunter2}":             "since must have the format date-time",
		"spec: {replicas: -7}":               "replicas must be above 0",
		"spec: {tags: [hunter2, hunter2]}":   "tags[1] repeats item 0",
		"spec: {ports: [port: 1, port: 1]}":  "ports[1] has the same port and protocol as item 0",
		"spec: {source: {}}":                 "source must have exactly one of git, image",
		"spec: {limits: {a: 1, b: 2, c: 3}}": "limits must have at most 2 keys",
	} {
		findings := definition.Validate(parse(t, widget+body))
		require.Len(t, findings, 1, body)
		assert.Equal(t, message, findings[0].Message)
	}
	findings := definition.Validate(parse(t, "apiVersion: example.com/v2\nkind: Widget"))
	assert.Equal(t, "the CustomResourceDefinition does not serve this version; use v1", findings[0].Message)
}

func TestEdits(t *testing.T) {
	definition := custom.NewDefinition(widgets(t))
	first := func(body string) finding.Finding { return definition.Validate(parse(t, widget+body))[0] }

	renamed := first("spec: {replica: 1}")
	assert.Equal(t, finding.Unsafe, renamed.Fix)
	assert.Equal(t, []finding.Edit{finding.RenameKey(tree.Keys("spec", "replica"), "replicas")}, renamed.Edits)
	assert.Empty(t, first("spec: {replica: 1, replicas: 2}").Edits, "the name is taken")
	assert.Empty(t, first("spec: {replica: [1]}").Edits, "the value would not fit")
	assert.Empty(t, definition.Validate(parse(t, widget+"spec: {replica: 1, Replicas: 2}"))[1].Edits,
		"only one key gets the name")
	assert.Equal(t, []finding.Edit{{Op: finding.Quote, Path: tree.Keys("spec", "description")}},
		first("spec: {description: no}").Edits)

	label := first("spec: {template: {apiVersion: v1, kind: Pod, metadata: {labels: {a: 1}}}}")
	path := tree.Keys("spec", "template", "metadata", "labels", "a")
	assert.Equal(t, []finding.Edit{{Op: finding.Quote, Path: path}}, label.Edits)
}

func TestOnlyANamespacedResourceNeedsAValidNamespace(t *testing.T) {
	resource := parse(t, "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w, namespace: A_b}}")
	for scope, want := range map[string][]string{"Namespaced": {"api/invalid metadata.namespace"}, "Cluster": {}} {
		crd := parse(t, "spec: {scope: "+scope+", versions: [{name: v1, served: true}]}")
		assert.Equal(t, want, places(custom.NewDefinition(crd).Validate(resource)), scope)
	}
}

func TestMetadataThatTheSchemaRequiresIsMissedOnce(t *testing.T) {
	crd := parse(t, "spec: {versions: [{name: v1, served: true, schema: {openAPIV3Schema: {required: [metadata]}}}]}")
	findings := custom.NewDefinition(crd).Validate(parse(t, "{apiVersion: example.com/v1, kind: Widget}"))
	assert.Equal(t, []string{"schema/invalid metadata"}, places(findings))
}

func TestDefines(t *testing.T) {
	crd := widgets(t)
	group, kind := custom.Defines(crd)
	assert.Equal(t, []string{"example.com", "Widget"}, []string{group, kind})
	for _, other := range []*tree.Node{nil, crd.Without("spec"), crd.Without("apiVersion"), parse(t, widget)} {
		group, kind := custom.Defines(other)
		assert.Empty(t, group+kind)
	}
}

func TestOddDefinitions(t *testing.T) {
	for root, want := range map[string][]string{
		`null`: {},
		`{properties: {spec: {$ref: "other.json"}}}`:         {"schema/invalid kind"},
		`{properties: {spec: {multipleOf: 0, type: ""}}}`:    {},
		`{properties: {spec: null}, anyOf: [null]}`:          {},
		`{properties: {spec: {pattern: "(?!"}}}`:             {"schema/invalid spec"},
		`{properties: {spec: {items: [{}], minimum: many}}}`: {"schema/invalid kind"},
		`{properties: {spec: {}, 'a"\': {}}}`:                {},
		`[]`:                                                 {"schema/invalid kind"},
	} {
		crd := parse(t, "spec: {versions: [{name: v1, served: true, schema: {openAPIV3Schema: "+root+"}}]}")
		assert.Equal(t, want, places(custom.NewDefinition(crd).Validate(parse(t, widget+"spec: 1"))), root)
	}
}

// corpus returns the definitions of the corpus, and its custom resources that have one, by group and kind.
func corpus(t testing.TB) (definitions, resources map[string][]*tree.Node) {
	t.Helper()
	folder := os.Getenv("TRELLIS_CORPUS")
	if folder == "" {
		t.Skip("TRELLIS_CORPUS is not set")
	}
	definitions = map[string][]*tree.Node{}
	resources = map[string][]*tree.Node{}
	require.NoError(t, filepath.WalkDir(filepath.Join(folder, "manifests"), func(path string, _ fs.DirEntry,
		err error) error {
		if err != nil || filepath.Ext(path) != ".yaml" {
			return err
		}
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		documents, err := tree.ParseAll(text)
		for _, document := range documents {
			if group, kind := custom.Defines(document.Root); kind != "" {
				definitions[group+"/"+kind] = append(definitions[group+"/"+kind], document.Root)
			}
			group, _, _ := strings.Cut(document.Root.Get("apiVersion").Str(), "/")
			key := group + "/" + document.Root.Get("kind").Str()
			resources[key] = append(resources[key], document.Root)
		}
		return err
	}))
	return definitions, resources
}

func TestCorpusCustomResourcesPass(t *testing.T) {
	definitions, resources := corpus(t)
	judged := 0
	for key, crds := range definitions {
		for _, crd := range crds {
			definition := custom.NewDefinition(crd)
			for _, resource := range resources[key] {
				judged++
				assert.Empty(t, definition.Validate(resource), "%s %s", key, resource.Get("metadata", "name").Str())
			}
			for _, version := range crd.Get("spec", "versions").Items() {
				empty := parse(t, "{kind: A, spec: {}, apiVersion: a/"+version.Get("name").Str()+"}")
				for _, found := range definition.Validate(empty) {
					assert.NotContains(t, found.Message, "broken", key)
				}
			}
		}
	}
	assert.Positive(t, judged)
	t.Logf("%d resources, %d kinds", judged, len(definitions))
}

func BenchmarkCorpusCustomResources(b *testing.B) {
	definitions, resources := corpus(b)
	for b.Loop() {
		for key, crds := range definitions {
			for _, crd := range crds {
				definition := custom.NewDefinition(crd)
				for _, resource := range resources[key] {
					definition.Validate(resource)
				}
			}
		}
	}
}
