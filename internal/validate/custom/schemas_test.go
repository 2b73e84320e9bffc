package custom

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/trellis/trellis/internal/core/tree"
)

// Some of these are faults anywhere, and some only in certain places.
var rareKeywords = []map[string]any{
	{"type": nil}, {"type": "integer"}, {"nullable": true}, {"default": "a"}, {"default": map[string]any{"a": 1}},
	{"pattern": "(?!"}, {"pattern": "a"}, {"required": []string{"a"}}, {"maxItems": 3},
	{"additionalProperties": true}, {"additionalProperties": map[string]any{"type": "string"}},
	{"x-kubernetes-embedded-resource": true}, {"x-kubernetes-preserve-unknown-fields": true},
	{"x-kubernetes-int-or-string": true}, {"x-kubernetes-map-type": "atomic"},
	{"x-kubernetes-list-type": "atomic"}, {"x-kubernetes-list-type": "set"},
	{"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": []string{"a"}},
	{"x-kubernetes-validations": []any{map[string]any{"rule": "self == oldSelf"}}},
	{"x-kubernetes-validations": []any{map[string]any{"rule": "has(self.a)"}}},
	{"x-kubernetes-validations": []any{map[string]any{"rule": "self.x__dash__y == self.x__dash__y"}}},
	{"x-kubernetes-validations": []any{map[string]any{"rule": "self.all(i, self.all(j, i == j))"}}, "maxItems": 2000},
	{"x-kubernetes-validations": []any{map[string]any{"rule": "true", "fieldPath": ".b"}}},
	{"anyOf": []any{map[string]any{"properties": map[string]any{"a": map[string]any{"minLength": 1}}}}},
}

// repetitiveSchemas makes schemas that have many parts of the earlier ones.
type repetitiveSchemas struct {
	*rand.Rand
	earlier [4][]map[string]any
}

func (r *repetitiveSchemas) next(t *testing.T) *tree.Node {
	t.Helper()
	root, err := tree.From(r.ofDepth(len(r.earlier) - 1))
	require.NoError(t, err)
	return root
}

func (r *repetitiveSchemas) ofDepth(depth int) map[string]any {
	isRoot := depth == len(r.earlier)-1
	if earlier := r.earlier[depth]; !isRoot && len(earlier) > 0 && r.IntN(2) == 0 {
		return earlier[max(0, len(earlier)-1-r.IntN(4))]
	}
	s := map[string]any{"type": "string"}
	switch {
	case depth == 0:
	case !isRoot && r.IntN(3) == 0:
		s = map[string]any{"type": "array", "items": r.ofDepth(depth - 1)}
	case !isRoot && r.IntN(5) == 0:
		s = map[string]any{"type": "object", "additionalProperties": r.ofDepth(depth - 1)}
	default:
		properties := map[string]any{}
		for _, name := range []string{"a", "b", "z", "x-y", "kind", "metadata"} {
			if r.IntN(2*len(name)) == 0 {
				properties[name] = r.ofDepth(depth - 1)
			}
		}
		s = map[string]any{"type": "object", "properties": properties}
	}
	if r.IntN(3) == 0 {
		for keyword, argument := range rareKeywords[r.IntN(len(rareKeywords))] {
			s[keyword] = argument
		}
	}
	r.earlier[depth] = append(r.earlier[depth], s)
	return s
}

func TestSharedSchemasAreThoseOfTheServer(t *testing.T) {
	schemas := repetitiveSchemas{Rand: rand.New(rand.NewPCG(1, 2))}
	var all Schemas
	verdicts := map[bool]int{}
	for range 3000 {
		written := schemas.next(t)
		var external apiextensionsv1.JSONSchemaProps
		require.NoError(t, json.Unmarshal(written.JSON(), &external))
		var internal apiextensions.JSONSchemaProps
		require.NoError(t,
			apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&external, &internal, nil))
		want, err := structuralschema.NewStructural(&internal)
		require.NoError(t, err)

		got, err := all.parse(written, 37)
		require.NoError(t, err)
		require.Equal(t, want, got.structural, "%s", written.JSON())
		isStructural := len(structuralschema.ValidateStructural(nil, want)) == 0
		require.Equal(t, isStructural, got.checkStructural() == nil, "%s", written.JSON())
		verdicts[isStructural]++
	}
	require.Greater(t, min(verdicts[true], verdicts[false]), 500)
}

func TestSharedSchemasGoByTheRelease(t *testing.T) {
	written := tree.Document{Text: []byte("{type: object, properties: {a: {type: integer, format: int32}}}")}
	resource := tree.Document{Text: []byte("{apiVersion: example.com/v1, kind: A, metadata: {name: a}, a: 3000000000}")}
	require.NoError(t, written.Parse())
	require.NoError(t, resource.Parse())
	var all Schemas
	require.Empty(t, all.Definition("v1", written.Root).ForRelease(rangesSince-1).Validate(resource.Root))
	require.Len(t, all.Definition("v1", written.Root).ForRelease(rangesSince).Validate(resource.Root), 1)
}
