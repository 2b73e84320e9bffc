package peers_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/trellis/trellis/internal/settings"
	"github.com/trellis/trellis/internal/testkit"
)

const annotated = `
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  annotations: {ignore-check.kube-linter.io/%s: ""}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: app
        image: web:1
%s
`

func TestAnAnnotationAcceptsNoMoreThanItsCheckFinds(t *testing.T) {
	for _, c := range []struct{ check, rule, accepted, beyond string }{
		{
			"drop-net-raw-capability", "pss-baseline/capabilities",
			"        securityContext: {capabilities: {add: [NET_RAW]}}",
			"        securityContext: {capabilities: {add: [NET_ADMIN, NET_RAW]}}",
		},
		{"ssh-port", "opinion/low-port", "        ports: [{containerPort: 22}]", "        ports: [{containerPort: 80}]"},
		{
			"liveness-port", "workload/probe-port",
			"        livenessProbe: {httpGet: {port: web}}", "        readinessProbe: {httpGet: {port: web}}",
		},
		{
			"run-as-non-root", "opinion/low-id",
			"      securityContext: {runAsUser: 10000, runAsGroup: 0}",
			"      securityContext: {runAsUser: 10000, runAsGroup: 5}",
		},
		{
			"unsafe-sysctls", "pss-baseline/sysctls",
			`      securityContext: {sysctls: [{name: net.core.somaxconn, value: "1"}]}`,
			`      securityContext: {sysctls: [{name: vm.max_map_count, value: "1"}]}`,
		},
		{
			"no-rolling-update-strategy", "ha/rollout-downtime",
			"  strategy: {type: Recreate}", "  strategy: {rollingUpdate: {maxUnavailable: 100%}}",
		},
	} {
		flags := settings.Layer{Enable: []string{c.rule}}
		rulesOf := func(check, fields string) []string {
			return testkit.Rules(testkit.Check(t, flags, fmt.Sprintf(annotated, check, fields)))
		}
		assert.Contains(t, rulesOf("other", c.accepted), c.rule, c.check)
		assert.NotContains(t, rulesOf(c.check, c.accepted), c.rule, c.check)
		assert.Contains(t, rulesOf(c.check, c.beyond), c.rule, c.check)
	}
}
