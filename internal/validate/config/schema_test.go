package config_test

import (
	"encoding/json"
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
	kjson "sigs.k8s.io/json"

	"github.com/trellis/trellis/apis"
	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/defaulting"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/schema"
	"github.com/trellis/trellis/schemas"
)

// Every run draws the same cases, unless the flags ask for others.
func init() {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "1500")
}

// draw follows the schema's keys, and now and then strays from them or takes a value of any type.
func draw(t *rapid.T, s *schema.Schema) any {
	chance := rapid.IntRange(0, 19).Draw(t, "chance")
	switch {
	case chance == 7:
	case s.Properties != nil:
		keys := rapid.SliceOfN(rapid.SampledFrom(slices.Sorted(maps.Keys(s.Properties))), 1, 2).Draw(t, "keys")
		object := map[string]any{}
		for _, key := range keys {
			object[key] = draw(t, s.Properties[key])
		}
		if chance == 9 {
			object[rapid.SampledFrom([]string{strings.ToUpper(keys[0]), "other", "concurrentSyncs"}).Draw(t, "stray")] = 1
		}
		return object
	case s.Items != nil:
		return []any{draw(t, s.Items)}
	case s.AdditionalProperties != nil:
		return map[string]any{"a": draw(t, s.AdditionalProperties.Schema)}
	}
	return rapid.SampledFrom([]any{
		nil, 1, "30s", true, 0, -3, 1.5, "", "9", "0", "-1.5h", "1d", ".5m3us", "1 h", "500m", "2Gi", "2GB", "1e3", "info",
		"2026-01-31T12:00:00Z", []any{}, map[string]any{},
	}).Draw(t, "value")
}

// isStructural tells a breach of the structure from one of an enum or a range, which validation reports.
func isStructural(err *jsonschema.ValidationError) bool {
	keyword := err.KeywordLocation[strings.LastIndex(err.KeywordLocation, "/")+1:]
	return len(err.Causes) == 0 && !slices.Contains([]string{"enum", "minimum", "maximum"}, keyword) ||
		slices.ContainsFunc(err.Causes, isStructural)
}

// Four readers must agree: Kubernetes' strict decoder, the library's, the published schema as any validator reads
// it, and the checker.
func TestSchemaAndDecoderAcceptTheSameStructures(t *testing.T) {
	for _, empty := range apis.Configurations() {
		kind := empty.Describe().Kind
		data, _ := schemas.For(kind)
		shape, err := schema.Parse(data)
		require.NoError(t, err)
		published, err := jsonschema.CompileString(kind, string(data))
		require.NoError(t, err)

		verdicts := map[bool]int{}
		rapid.Check(t, func(t *rapid.T) {
			document, isObject := draw(t, shape).(map[string]any)
			if !isObject {
				t.Skip("only a mapping is recognised as a configuration")
			}
			delete(document, "apiVersion")
			document["kind"] = kind
			text, err := json.Marshal(document)
			require.NoError(t, err)
			root, err := tree.From(document)
			require.NoError(t, err)

			typed := empty.DeepCopyObject().(component.Configuration)
			unknown, err := kjson.UnmarshalStrict(text, typed)
			accepted := err == nil && len(unknown) == 0
			verdicts[accepted]++

			if slices.ContainsFunc(empty.Describe().Removed, func(removed component.RemovedField) bool {
				return root.At(tree.ParsePath(removed.Path)) != nil
			}) {
				t.Skip("the type keeps a field for older releases")
			}
			decoded, err := defaulting.Decode(text)
			require.Equal(t, accepted, err == nil, "the library on %s", text)
			if accepted {
				want, err := defaulting.Default(typed)
				require.NoError(t, err)
				require.Equal(t, want, decoded)
			}
			var failure *jsonschema.ValidationError
			if err := published.Validate(root.Value()); err != nil {
				require.ErrorAs(t, err, &failure)
			}
			require.Equal(t, accepted, failure == nil || !isStructural(failure), "the schema on %s", text)
			require.Equal(t, failure == nil, len(shape.Validate(root)) == 0, "the checker's reading of the schema on %s", text)
			require.Equal(t, accepted, !slices.ContainsFunc(check(root, newest), func(found finding.Finding) bool {
				return strings.HasPrefix(found.Rule, "schema/")
			}), "the checker on %s", text)
		})
		require.Greater(t, min(verdicts[true], verdicts[false]), 100, "both verdicts must be common")
	}
}

// The checker leaves enums and ranges to validation, so validation must draw the same lines.
func TestEnumsAndRangesAreThoseOfValidation(t *testing.T) {
	checked := 0
	var visit func(kind string, s *schema.Schema, section string, wrap func(any) map[string]any)
	visit = func(kind string, s *schema.Schema, section string, wrap func(any) map[string]any) {
		for key, property := range s.Properties {
			inner := func(value any) map[string]any { return wrap(map[string]any{key: value}) }
			visit(kind, property, key, inner)
			fails := func(value any) bool {
				document := inner(value)
				document["kind"] = kind
				root, err := tree.From(document)
				require.NoError(t, err)
				checked++
				return slices.ContainsFunc(check(root, newest), func(found finding.Finding) bool {
					return found.Rule != finding.ConfigSuspicious && root.At(found.Path) != nil &&
						found.Path[len(found.Path)-1].Key == key
				})
			}
			if property.Enum != nil && property.Description != "" {
				// Only this one is a pointer, whose empty text is kept.
				choices := slices.DeleteFunc(slices.Clone(property.Enum), func(choice any) bool {
					return key == "operationMode" && choice == ""
				})
				require.False(t, slices.ContainsFunc(choices, fails), key)
				require.True(t, fails("other"), key)
			}
			for beyond, bound := range map[int64]json.Number{-1: property.Minimum, 1: property.Maximum} {
				if limit, err := bound.Int64(); err == nil {
					// The operator shares this section with the gardenlet, and is stricter.
					isStricter := kind == "OperatorConfiguration" && section == "networkPolicy"
					require.Equal(t, isStricter, fails(limit), "%s: %v", kind, inner(limit))
					// A negative port of webhooks works, though not as meant.
					require.True(t, fails(limit+beyond) || section == "webhooks" && beyond < 0, key)
				}
			}
		}
	}
	for _, empty := range apis.Configurations() {
		data, _ := schemas.For(empty.Describe().Kind)
		root, err := schema.Parse(data)
		require.NoError(t, err)
		visit(root.Title, root, "", func(document any) map[string]any { return document.(map[string]any) })
	}
	require.Greater(t, checked, 40)
}
