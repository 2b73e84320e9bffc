package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/defaulting/registry"
	"github.com/trellis/trellis/internal/testkit/ownkind"
)

func TestRegisteredKinds(t *testing.T) {
	kinds, err := registry.New(&ownkind.Till{})
	require.NoError(t, err)
	checker, err := check.New(check.Options{Kinds: kinds, GardenerVersion: "1.60"})
	require.NoError(t, err)
	const inConfigMap = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  till.yaml: |\n" +
		"    apiVersion: shop.example/v1\n    kind: TillConfiguration\n    workers: 9\n"
	for text, want := range map[string]string{
		ownkind.Header + "serial: \"7\"\nextra: {a: b}":                "",
		ownkind.Header + "wrokers: 1\nmode: slow":                      "3 schema/unknown-field, 4 config/invalid",
		ownkind.Header + "timeout: 3":                                  "3 schema/type",
		ownkind.Header + "election:\n  retryPeriod: 9s":                "4 config/harmful",
		ownkind.Header + "address: here":                               "3 schema/invalid",
		ownkind.Header + "aisles: [{aisles: [{depth: 1}]}]":            "3 schema/unknown-field",
		ownkind.Header + "---\nworkers: 1":                             "3 config/harmful",
		"apiVersion: shop.example/v2\nkind: TillConfiguration":         "1 schema/unknown-kind",
		"apiVersion: shop.example/v1\nkind: TillConfigration":          "2 schema/unknown-kind",
		"apiVersion: shop.example/v1\nkind: Till\nmetadata: {name: a}": "2 coverage/no-schema",
		inConfigMap: "8 config/invalid",
	} {
		result, err := checker.Check(t.Context(), check.Bytes("till.yaml", []byte(text)))
		require.NoError(t, err)
		var found []string
		for _, f := range result.Findings {
			found = append(found, fmt.Sprint(f.Line, " ", f.Rule))
		}
		assert.Equal(t, want, strings.Join(found, ", "), text)
		var report strings.Builder
		require.NoError(t, result.Write(&report, check.Style{Format: "text"}))
		assert.NotContains(t, report.String(), "Gardener")
	}

	defaulted, err := checker.Default(t.Context(), check.Bytes("till.yaml", []byte(ownkind.Header+"workers: 3")))
	require.NoError(t, err)
	text, err := defaulted.YAML()
	require.NoError(t, err)
	assert.Contains(t, string(text), "queue: 30\n")

	explanation, err := checker.Explain("workers")
	require.NoError(t, err)
	assert.Equal(t, "workers (TillConfiguration)\n\nType:     integer, 1 to 8\nDefault:  2\n", explanation)
}
