package policies_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/trellis/trellis/defaulting/workload"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/settings"
	"github.com/trellis/trellis/internal/testkit"
)

// brokenSecurityRules builds a Deployment from nothing, and returns the strict profile's security rules that it breaks.
func brokenSecurityRules(t *testing.T, hardening ...workload.Option[appsv1.Deployment]) []string {
	var built appsv1.Deployment
	built.Spec.Template.Spec.InitContainers = []corev1.Container{{Name: "prepare"}}
	require.NoError(t, workload.Apply(&built,
		workload.FillName[appsv1.Deployment]("api"),
		workload.ForceSelector[appsv1.Deployment](map[string]string{"app": "api"}),
		workload.ForceFirstContainer("api"),
		workload.InAllContainers(workload.FillImage("registry.example/api:1.4.2")),
	))
	require.NoError(t, workload.Apply(&built, hardening...))
	text, err := yaml.Marshal(&built)
	require.NoError(t, err)
	const networkPolicy = `---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: deny}
spec: {podSelector: {}, policyTypes: [Ingress, Egress]}
`
	flags := settings.Layer{Profile: rules.Strict, Disable: []string{"ha/*", "workload/*"}}
	broken := testkit.Rules(testkit.Check(t, flags, string(text)+networkPolicy))
	slices.Sort(broken)
	return slices.Compact(broken)
}

func TestHardenedSecurityMeetsTheStrictProfile(t *testing.T) {
	assert.Contains(t, brokenSecurityRules(t), "pss-restricted/seccomp")
	assert.Equal(t, []string{"security/default-service-account", "security/token-automount", "security/writable-root"},
		brokenSecurityRules(t, workload.FillHardenedSecurity(65532)))
	assert.Equal(t, []string{"security/writable-root"},
		brokenSecurityRules(t, workload.FillHardenedSecurity(65532, workload.NoToken)))
	assert.Empty(t,
		brokenSecurityRules(t, workload.FillHardenedSecurity(65532, workload.ReadOnlyRoot, workload.NoToken)))
}
