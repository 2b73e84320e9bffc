package check_test

import (
	"fmt"
	"os"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/check"
)

const retiring = `apiVersion: flowcontrol.apiserver.k8s.io/v1beta3
kind: FlowSchema
metadata: {name: batch}
spec: {priorityLevelConfiguration: {name: workload-low}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: a, annotations: {kubernetes.io/enforce-mountable-secrets: "true"}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: a, annotations: {volume.beta.kubernetes.io/mount-options: ro}}
spec: {accessModes: [ReadOnlyMany], capacity: {storage: 1Gi}, cephfs: {monitors: [a]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: a}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          volumes: [{name: a, gitRepo: {repository: a}}]
          containers:
          - name: a
            image: a:1
            lifecycle: {preStop: {httpGet: {host: other, port: 80}}}
---
apiVersion: v1
kind: Service
metadata: {name: a}
spec: {ports: [{port: 80}], externalIPs: [], trafficDistribution: PreferClose}
`

func TestUpgradeBetweenAnyTwoReleases(t *testing.T) {
	changes := []struct {
		minor int
		what  string
	}{
		{32, "1 schema/removed-api"}, {32, "8 schema/deprecated-field"}, {31, "12 schema/deprecated-field"},
		{31, "13 schema/removed-feature"}, {33, "25 schema/removed-feature"}, {34, "29 pss-baseline/host-probes"},
		{35, "34 schema/deprecated-field"},
	}
	checker, err := check.New(check.Options{KubernetesVersion: "1.33"})
	require.NoError(t, err)
	for from := 30; from < 37; from++ {
		for to := from + 1; to <= 37; to++ {
			upgrade := check.Upgrade{Product: check.Kubernetes, From: fmt.Sprint("1.", from), To: fmt.Sprint("1.", to)}
			result, err := checker.Upgrade(t.Context(), check.Bytes("all.yaml", []byte(retiring)), upgrade)
			require.NoError(t, err)
			var want, got []string
			for _, change := range changes {
				if from < change.minor && change.minor <= to {
					want = append(want, fmt.Sprintf("%s 1.%d", change.what, change.minor))
				}
			}
			for _, f := range result.Findings {
				got = append(got, fmt.Sprintf("%d %s %s", f.Line, f.Rule, f.Release))
			}
			assert.Equal(t, want, got, upgrade)
		}
	}
}

func TestUpgradeReadsAPipeOnce(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a pipe has no path there")
	}
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	defer reader.Close()
	_, err = writer.WriteString(retiring)
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	checker, err := check.New(check.Options{})
	require.NoError(t, err)

	path := fmt.Sprint("/dev/fd/", reader.Fd())
	upgrade := check.Upgrade{Product: check.Kubernetes, From: "1.33", To: "1.37"}
	result, err := checker.Upgrade(t.Context(), check.Paths(path), upgrade)
	require.NoError(t, err)
	assert.Equal(t, []string{path + ":29 pss-baseline/host-probes", path + ":34 schema/deprecated-field"}, places(result))
}
