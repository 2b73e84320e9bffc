package config_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestExplain(t *testing.T) {
	for name, parts := range map[string][]string{
		"controllers.seed.monitorPeriod": {
			"Type:     duration", "Default:  40s", "Since:    Gardener 1.0", "Pitfalls:", "flap",
		},
		"controllers.shootState.concurrentSyncs":         {"Default:  5", "1.116"},
		"controllers.shootQuota.syncPeriod":              {"1h0m0s (0s before Gardener 1.68)"},
		"controllers.seed":                               {"concurrentSyncs, monitorPeriod"},
		"controllers.project.quotas[2].config.spec.hard": {"quotas[].config.spec.hard", "1.13"},
		"controllers.project.quotas[].projectSelector":   {"selects all"},
		"featureGates[AllAlpha]":                         {"AllBeta"},
		"server.metrics.port": {
			"(ControllerManagerConfiguration)", "2719", "1.52", "(SchedulerConfiguration)", "19251", "1.29",
		},
		"server.https.tls": {"removed in Gardener 1.52"},
		"schedulers.shoot.candidateDeterminationStrategy": {"SameRegion, MinimalDistance"},
	} {
		text, ok := known.Explain(name)
		require.True(t, ok, name)
		for _, part := range parts {
			assert.Contains(t, text, part)
		}
	}
	for _, name := range []string{"", "monitorPeriod", "controllers.seed.monitor", "ha/replicas"} {
		_, ok := known.Explain(name)
		assert.False(t, ok, name)
	}
}

func TestEveryFieldNameIsExplained(t *testing.T) {
	require.Contains(t, known.FieldNames(), "controllers.project.quotas.config")
	for _, name := range known.FieldNames() {
		_, ok := known.Explain(name)
		assert.True(t, ok, name)
	}
}
