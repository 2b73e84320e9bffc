package workload_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/trellis/trellis/defaulting/ha"
	w "github.com/trellis/trellis/defaulting/workload"
)

// built applies options of every sort to a template, twice, and returns the result without its kind.
func built[T w.PodOwner, P interface {
	*T
	DeepCopy() *T
}](t *testing.T, kind string) string {
	object := P(decoded[T](t, "spec: {minReadySeconds: 5, template: {spec: {containers: [name: sidecar]}}}"))
	for range 2 {
		require.NoError(t, w.Apply(object,
			w.FillName[T]("store"),
			w.ForceSelector[T](map[string]string{"app": "store"}),
			w.FillPullSecrets[T](corev1.LocalObjectReference{Name: "registry"}),
			w.FillAutomountToken[T](false),
			w.For[T](
				w.FillRevisionHistoryLimit(2),
				w.ForceFirstContainer(w.RuntimeContainer),
				w.ForceServerTLS(w.RuntimeContainer, "tls"),
				w.ForceNetworkLabels(w.ToDNS),
				w.FillHardenedSecurity(65532, w.ReadOnlyRoot),
				w.ForceReferenceAnnotations(),
			),
			w.ForceControllerConfig[T](decoded[w.ControllerConfig](t, "spec: {image: store}")),
		))
	}
	var result deployment
	require.NoError(t, json.Unmarshal([]byte(encoded(t, object)), &result))
	assert.Equal(t, "apps/v1 "+kind, result.APIVersion+" "+result.Kind)
	result.Kind = ""
	return encoded(t, result)
}

func TestEveryPodOwnerGetsWhatADeploymentGets(t *testing.T) {
	want := built[deployment](t, "Deployment")
	require.Contains(t, want, "tls-server-certs")
	assert.JSONEq(t, want, built[appsv1.StatefulSet](t, "StatefulSet"))
	assert.JSONEq(t, want, built[appsv1.DaemonSet](t, "DaemonSet"))
}

func TestForKeepsTheFieldsOfTheKind(t *testing.T) {
	const own = "serviceName: store, updateStrategy: {type: OnDelete}, volumeClaimTemplates: [metadata: {name: data}]"
	turns(t, "spec: {"+own+"}", "{metadata: {labels: {"+ha.LabelType+": server}}, spec: {replicas: 3, "+own+"}}",
		w.For[appsv1.StatefulSet](w.FillReplicas(3), w.ForceHAType(ha.Server)))
	turns(t, "spec: {replicas: 0}", "spec: {replicas: 0}", w.For[appsv1.StatefulSet](w.FillReplicas(3)))
}

func TestForRefusesWhatTheKindLacks(t *testing.T) {
	pause := func(d *deployment) error {
		d.Spec.Paused = true
		return nil
	}
	for says, option := range map[string]w.Option[deployment]{
		"has no replicas":       w.FillReplicas(0),
		"has no HA type":        w.ForceHAType(ha.Server),
		"only a Deployment has": pause,
		"there is no container": w.InContainer("api"),
		"an option is nil":      nil,
	} {
		var set appsv1.DaemonSet
		assert.ErrorContains(t, w.Apply(&set, w.For[appsv1.DaemonSet](w.FillPriorityClass("high"), option)), says)
		assert.Zero(t, set)
	}
	set := decoded[appsv1.StatefulSet](t, "spec: {volumeClaimTemplates: [metadata: {name: data}]}")
	volume := func(name string) w.Option[appsv1.StatefulSet] {
		return w.For[appsv1.StatefulSet](w.ForceVolumes(corev1.Volume{Name: name}))
	}
	assert.ErrorContains(t, w.Apply(set, volume("data")), "claim of that name")
	assert.NoError(t, w.Apply(set, volume("cache")))
}
