package policies_test

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/tester"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/policy"
	"github.com/trellis/trellis/policies"
)

func TestRego(t *testing.T) {
	results, err := tester.RunWithFilter(t.Context(), func(path string, info fs.FileInfo, _ int) bool {
		return !info.IsDir() && !strings.HasSuffix(path, ".rego")
	}, ".")
	require.NoError(t, err)
	require.NotEmpty(t, results)
	for _, result := range results {
		assert.True(t, result.Pass(), "%s", result)
	}
}

func TestEachRuleIsDescribedTestedAndFiledUnderItsID(t *testing.T) {
	sources, err := policy.BuiltInSources()
	require.NoError(t, err)
	for _, entry := range sources.Entries {
		rule := entry.Rule
		assert.NotContains(t, []string{rule.Title, rule.Why, rule.Help, rule.Bad, rule.Good}, "", rule.ID)
		family, name, _ := strings.Cut(rule.ID, "/")
		tests, err := policies.Files.ReadFile(family + "/" + strings.ReplaceAll(name, "-", "_") + "_test.rego")
		require.NoError(t, err)
		assert.Contains(t, string(tests), "count(found) == 0", "%s has no test on the passing side", rule.ID)
		assert.Greater(t, strings.Count(string(tests), "\ntest_"), strings.Count(string(tests), "count(found) == 0"),
			"%s has no test on the failing side", rule.ID)
	}
}
