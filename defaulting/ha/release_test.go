package ha_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/trellis/trellis/defaulting/ha"
)

func server() *appsv1.Deployment {
	var object appsv1.Deployment
	object.Labels = map[string]string{ha.LabelType: string(ha.Server)}
	return &object
}

func TestAnUnsetReleaseIsTheNewest(t *testing.T) {
	namespace := ha.Namespace{Zones: threeZones, ZonePinning: true}
	got, want := server(), server()
	require.NoError(t, ha.Webhook{Namespace: namespace}.Admit(got, nil))
	require.NoError(t, ha.Webhook{Release: ha.NewestRelease, Namespace: namespace}.Admit(want, nil))
	assert.Equal(t, new(int32(2)), got.Spec.Replicas)
	assert.Equal(t, want, got)

	assert.True(t, namespace.Pins(0))
	assert.Equal(t, new(int32(2)), ha.Replicas(0, nil, ha.Server))
	target, err := ha.TargetReplicas(0, nil, got.Labels, nil)
	require.NoError(t, err)
	assert.Equal(t, new(int32(2)), target)
	assert.Equal(t, threeZones, ha.ZoneRequirement(0, true, threeZones).Values)
	spread := ha.Spread{Replicas: 6, Zones: 3, HostSpread: true, SingleNode: true}
	assert.Equal(t, ha.SpreadConstraints(ha.NewestRelease, spread), ha.SpreadConstraints(0, spread))
}

func TestAnUnknownReleaseIsAnError(t *testing.T) {
	for _, release := range []int{-1, ha.NewestRelease + 1, 1149} {
		object := server()
		assert.ErrorContains(t, ha.Webhook{Release: release}.Admit(object, nil), "unknown Gardener release")
		assert.Equal(t, server(), object)
		_, err := ha.TargetReplicas(release, nil, object.Labels, nil)
		assert.ErrorContains(t, err, "unknown Gardener release")
	}
}

func TestANilObjectIsAnError(t *testing.T) {
	for _, object := range []runtime.Object{nil, (*appsv1.Deployment)(nil), (*corev1.Pod)(nil)} {
		assert.EqualError(t, ha.Webhook{}.Admit(object, nil), "the object is nil")
	}
}
