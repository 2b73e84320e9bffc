package rules_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/policy/compiled"
)

func TestSelection(t *testing.T) {
	catalogue, err := rules.NewCatalogue(compiled.Engine{}.Rules())
	require.NoError(t, err)
	type choices = []rules.Choice
	type levels = map[string]finding.Severity
	for name, test := range map[string]struct {
		profile string
		choices choices
		want    levels
	}{
		"default": {
			rules.Default, nil, levels{"ha/replicas": "warning", "ha/liveness-probe": "off", "gardener/cpu-limit": "off"},
		},
		"strict": {
			rules.Strict, nil, levels{
				"ha/replicas": "error", "pss-restricted/seccomp": "error", "ha/liveness-probe": "warning",
				"rbac/wildcard": "warning",
			},
		},
		"gardener": {
			rules.Gardener, nil, levels{
				"pss-restricted/seccomp": "off", "security/default-service-account": "warning",
				"gardener/reference-annotations": "error",
			},
		},
		"the more specific pattern decides": {
			rules.Default, choices{{Enable: []string{"ha/*", "rbac/wildcard"}, Disable: []string{"*", "ha/replicas"}}},
			levels{"ha/replicas": "off", "ha/liveness-probe": "warning", "rbac/wildcard": "warning", "rbac/anonymous": "off"},
		},
		"a tie disables": {
			rules.Default, choices{{Enable: []string{"ha/*"}, Disable: []string{"ha/*"}}}, levels{"ha/replicas": "off"},
		},
		"a later layer wins": {
			rules.Default, choices{{Disable: []string{"ha/replicas"}}, {Enable: []string{"ha/*"}}},
			levels{"ha/replicas": "warning"},
		},
		"a severity turns on only the rule that it names": {
			rules.Default, choices{{Severities: levels{"ha/*": "note", "ha/priority-class": "error", "ha/replicas": "off"}}},
			levels{"ha/host-spread": "note", "ha/liveness-probe": "off", "ha/priority-class": "error", "ha/replicas": "off"},
		},
	} {
		selection := catalogue.Select(test.profile, test.choices...)
		for id, want := range test.want {
			assert.Equal(t, want, selection.Severity(id, ""), "%s: %s", name, id)
		}
	}

	chosen := catalogue.Select(rules.Default, rules.Choice{Severities: levels{"pss-baseline/privileged": "warning"}})
	assert.Equal(t, finding.Warning, chosen.Severity("pss-baseline/privileged", finding.Note))
	assert.Equal(t, finding.Note, chosen.Severity("pss-baseline/host-path", finding.Note))

	assert.ErrorContains(t, catalogue.Verify("ha"), `did you mean "ha/*"`)
	assert.ErrorContains(t, catalogue.Verify("ha/replica"), `did you mean "ha/replicas"`)
}
