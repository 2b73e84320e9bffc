package policies_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/settings"
	"github.com/trellis/trellis/internal/testkit"
)

func TestWarnsWhereTheAPIServerDoes(t *testing.T) {
	const folder = "../testdata/oracle/warnings/"
	objects, err := os.ReadFile(folder + "objects.yaml")
	require.NoError(t, err)
	verdicts, err := os.ReadFile(folder + "verdicts.txt")
	require.NoError(t, err)

	flags := settings.Layer{KubernetesVersion: "1.34", Disable: []string{"*"}, Enable: []string{
		finding.DeprecatedField, finding.RemovedFeature,
		"workload/collision", "workload/no-effect", "workload/resource-unit", "workload/tls-secret",
	}}
	reported := map[string]bool{}
	for _, f := range testkit.Check(t, flags, string(objects)) {
		reported[f.Object.Kind+"/"+f.Object.Name] = true
	}
	warned := map[string]bool{}
	for line := range strings.Lines(string(verdicts)) {
		columns := strings.Split(strings.TrimSpace(line), "\t")
		require.NotEqual(t, "rejected", columns[2], line)
		warned[columns[1]] = columns[2] == "warning"
	}
	require.Len(t, warned, len(parse(t, string(objects))))
	for object, isWarned := range warned {
		isMeant := strings.Contains(object, "/meant")
		assert.True(t, isWarned || !isMeant, "the server has no warning for %s", object)
		assert.Equal(t, isWarned && !isMeant, reported[object], object)
	}
}
