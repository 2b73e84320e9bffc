package ha_test

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/trellis/trellis/defaulting/ha"
)

func TestRulesAgreeWithGardener(t *testing.T) {
	type result struct {
		Replicas        *int32
		ZoneRequirement *corev1.NodeSelectorRequirement
		Constraints     []corev1.TopologySpreadConstraint
	}
	data, err := os.ReadFile("../../testdata/oracle/ha.jsonl")
	require.NoError(t, err)
	cases := 0
	for line := range bytes.Lines(data) {
		var row struct {
			Input struct {
				FailureTolerance               *ha.FailureTolerance
				Zones                          []string
				ZonePinning, EnforceHostSpread bool
				ComponentType                  ha.ComponentType
				Replicas, MaxReplicas          int32
			}
			Older result `json:"v1.102"`
			Newer result `json:"v1.149"`
		}
		require.NoError(t, json.Unmarshal(line, &row))
		cases++
		in := row.Input
		for release, want := range map[int]result{87: row.Older, 102: row.Older, 105: row.Newer, 149: row.Newer} {
			assert.Equal(t, want, result{
				Replicas:        ha.Replicas(release, in.FailureTolerance, in.ComponentType),
				ZoneRequirement: ha.ZoneRequirement(release, in.ZonePinning, in.Zones),
				Constraints: ha.SpreadConstraints(release, ha.Spread{
					Replicas: in.Replicas, MaxReplicas: in.MaxReplicas, Zones: len(in.Zones),
					FailureTolerance: in.FailureTolerance, HostSpread: in.EnforceHostSpread,
				}),
			}, "line %d at v1.%d", cases, release)
		}
	}
	assert.Equal(t, 880, cases)
}

func TestParseNamespace(t *testing.T) {
	settings, considered := ha.ParseNamespace(map[string]string{ha.LabelConsider: "true"}, map[string]string{
		ha.AnnotationFailureTolerance: "", ha.AnnotationZones: "b,,a, c,b,", ha.AnnotationZonePinning: "T",
	})
	assert.True(t, considered)
	assert.Equal(t, ha.Namespace{
		FailureTolerance: new(ha.ToleranceNone), Zones: []string{" c", "a", "b"}, ZonePinning: true,
	}, settings)

	settings, considered = ha.ParseNamespace(map[string]string{ha.LabelConsider: "True"},
		map[string]string{ha.AnnotationZonePinning: "yes"})
	assert.False(t, considered)
	assert.Zero(t, settings)
}

func TestUnknownValuesActAsServerAndNode(t *testing.T) {
	assert.Equal(t, new(int32(2)), ha.Replicas(149, new(ha.ToleranceNone), "Controller"))
	spread := func(tolerance ha.FailureTolerance) []corev1.TopologySpreadConstraint {
		return ha.SpreadConstraints(149, ha.Spread{Replicas: 2, Zones: 3, FailureTolerance: &tolerance})
	}
	assert.Equal(t, spread(ha.ToleranceNode), spread("Zone"))
}

func TestNoOpinionBeforeTheWebhook(t *testing.T) {
	assert.Nil(t, ha.Replicas(59, nil, ha.Server))
	assert.Nil(t, ha.ZoneRequirement(59, true, []string{"a"}))
	assert.Nil(t, ha.SpreadConstraints(59, ha.Spread{Replicas: 2}))
}
