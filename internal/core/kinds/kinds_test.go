package kinds_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/internal/core/kinds"
)

func TestTableIsConsistent(t *testing.T) {
	for kind := range kinds.All() {
		name := kind.APIVersion + " " + kind.Name
		assert.Same(t, kind, kinds.Lookup(kind.APIVersion, kind.Name), "%s is listed twice", name)
		if object := kind.New(); object != nil {
			assert.Equal(t, kind.Name, reflect.TypeOf(object).Elem().Name())
		}
		if kind.RemovedIn(kinds.Oldest) {
			assert.NotEqual(t, kind.Advice == "", kind.Replacement(kinds.Oldest) == nil, "%s needs a replacement or advice",
				name)
		}
	}
}

func TestReplacement(t *testing.T) {
	for _, c := range []struct {
		apiVersion, kind string
		minor            int
		want             string
	}{
		{"extensions/v1beta1", "Deployment", 30, "apps/v1"},
		{"extensions/v1beta1", "Ingress", 30, "networking.k8s.io/v1"},
		{"autoscaling/v2beta2", "HorizontalPodAutoscaler", 37, "autoscaling/v2"},
		{"events.k8s.io/v1beta1", "Event", 37, "events.k8s.io/v1"},
		{"storage.k8s.io/v1alpha1", "VolumeAttributesClass", 33, "storage.k8s.io/v1beta1"},
		{"storage.k8s.io/v1alpha1", "VolumeAttributesClass", 34, "storage.k8s.io/v1"},
	} {
		replacement := kinds.Lookup(c.apiVersion, c.kind).Replacement(c.minor)
		require.NotNil(t, replacement, c)
		assert.Equal(t, c.want, replacement.APIVersion)
	}
	assert.Nil(t, kinds.Lookup("apps/v1", "Deployment").Replacement(37))
}

func TestServedIn(t *testing.T) {
	beta := kinds.Lookup("networking.k8s.io/v1beta1", "ServiceCIDR")
	assert.Equal(t, []bool{false, true, true, false},
		[]bool{beta.ServedIn(30), beta.ServedIn(31), beta.ServedIn(36), beta.ServedIn(37)})
}

func TestGroups(t *testing.T) {
	assert.True(t, kinds.ClusterScoped("", "Namespace"))
	assert.False(t, kinds.ClusterScoped("apps", "Deployment"))
	assert.False(t, kinds.ClusterScoped("longhorn.io", "Node"))
	assert.True(t, kinds.BuiltInGroup("apiregistration.k8s.io"))
	assert.False(t, kinds.BuiltInGroup("gateway.networking.k8s.io"))
}
