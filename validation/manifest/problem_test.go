package manifest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/validation/manifest"
)

func TestProblemsNameTheFieldsThatTheyRestOn(t *testing.T) {
	const pod = "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, "
	for document, want := range map[string][]string{
		pod + "volumeMounts: [{name: data, mountPath: /data}]}]}}":               {"volumes", "name"},
		pod + "resources: {requests: {cpu: 2}, limits: {cpu: 1}}}]}}":            {"limits"},
		pod + "securityContext: {runAsUser: 1}}], os: {name: windows}}}":         {"os"},
		pod + "livenessProbe: {exec: {command: [a]}, tcpSocket: {port: 80}}}]}}": {"exec"},
		// Its text speaks of a port, but only the name is at fault.
		pod + "ports: [{name: '80', containerPort: 80}]}]}}": nil,
	} {
		problems := manifest.Inspect(typed(t, document), manifest.NewestMinor)
		require.Len(t, problems, 1, document)
		assert.Equal(t, want, problems[0].RestsOn, document)
	}
}

func TestDetailsMentionTheFieldsThatTheyRestOn(t *testing.T) {
	mentions := 0
	for _, document := range documents(t, "testdata/*.yaml") {
		for _, problem := range manifest.Inspect(typed(t, document), manifest.NewestMinor) {
			for _, name := range problem.RestsOn {
				assert.Contains(t, problem.Err.Detail, name)
				mentions++
			}
		}
	}
	assert.Positive(t, mentions)
}
