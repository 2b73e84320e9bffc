package ha_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"pgregory.net/rapid"

	"github.com/trellis/trellis/defaulting/ha"
)

type (
	constraint  = corev1.TopologySpreadConstraint
	requirement = corev1.NodeSelectorRequirement
	term        = corev1.NodeSelectorTerm
)

var (
	threeZones = []string{"a", "b", "c"}
	inZones    = requirement{Key: corev1.LabelTopologyZone, Operator: "In", Values: threeZones}
	elsewhere  = requirement{Key: corev1.LabelTopologyZone, Operator: "In", Values: []string{"x"}}
	onLinux    = requirement{Key: corev1.LabelOSStable, Operator: "In", Values: []string{"linux"}}
	byName     = []requirement{{Key: "metadata.name", Operator: "In", Values: []string{"node"}}}
)

func count(n int32) *int32 { return &n }

func meta(component, replicas string) metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Labels:      map[string]string{ha.LabelType: component},
		Annotations: map[string]string{ha.AnnotationReplicas: replicas},
	}
}

func deployment(replicas *int32, terms ...term) *appsv1.Deployment {
	d := &appsv1.Deployment{ObjectMeta: meta("", "")}
	d.Spec.Replicas = replicas
	d.Spec.Selector = &metav1.LabelSelector{MatchLabels: map[string]string{"app": "api"}}
	d.Spec.Template.Labels = map[string]string{"app": "api", "tier": "web"}
	if terms != nil {
		d.Spec.Template.Spec.Affinity = (&corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{NodeSelectorTerms: terms},
		}}).DeepCopy()
	}
	return d
}

func statefulSet(d *appsv1.Deployment) *appsv1.StatefulSet {
	d = d.DeepCopy()
	return &appsv1.StatefulSet{ObjectMeta: d.ObjectMeta, Spec: appsv1.StatefulSetSpec{
		Replicas: d.Spec.Replicas, Selector: d.Spec.Selector, Template: d.Spec.Template,
	}}
}

func admitted[T runtime.Object](t require.TestingT, webhook ha.Webhook, object T, autoscaler *ha.Autoscaler) T {
	object = object.DeepCopyObject().(T)
	require.NoError(t, webhook.Admit(object, autoscaler))
	return object
}

func TestWorkloadReplicas(t *testing.T) {
	scaled := &ha.Autoscaler{MaxReplicas: 9}
	for name, c := range map[string]struct {
		meta          metav1.ObjectMeta
		autoscaler    *ha.Autoscaler
		written, want *int32
	}{
		"hibernated":                     {meta("server", "many"), nil, count(0), count(0)},
		"no type":                        {meta("", "many"), nil, count(1), count(1)},
		"missing means one":              {meta("server", ""), nil, nil, count(2)},
		"missing and right stays so":     {meta("server", "1"), nil, nil, nil},
		"lowered":                        {meta("controller", ""), nil, count(5), count(2)},
		"annotation":                     {meta("server", "+4"), nil, count(1), count(4)},
		"annotation scales to zero":      {meta("server", "0"), nil, count(3), count(0)},
		"negative is passed on":          {meta("server", "-1"), nil, count(3), count(-1)},
		"raised under an autoscaler":     {meta("server", ""), scaled, count(1), count(2)},
		"not lowered with an autoscaler": {meta("server", ""), scaled, count(5), count(5)},
	} {
		d := deployment(c.written)
		d.ObjectMeta = c.meta
		webhook := ha.Webhook{Release: 149}
		assert.Equal(t, c.want, admitted(t, webhook, d, c.autoscaler).Spec.Replicas, name)
		assert.Equal(t, c.want, admitted(t, webhook, statefulSet(d), c.autoscaler).Spec.Replicas, name)
	}
}

func TestAutoscalerBounds(t *testing.T) {
	for name, c := range map[string]struct {
		meta         metav1.ObjectMeta
		min, wantMin *int32
		max, wantMax int32
	}{
		"missing floor":  {meta("server", ""), nil, count(2), 5, 5},
		"both raised":    {meta("server", "3"), count(1), count(3), 2, 3},
		"never lowered":  {meta("server", ""), count(4), count(4), 6, 6},
		"floor of zero":  {meta("server", "many"), count(0), count(0), 1, 1},
		"no type":        {meta("", "3"), nil, nil, 1, 1},
		"inverted range": {meta("server", ""), count(5), count(5), 3, 2},
	} {
		webhook := ha.Webhook{Release: 149}
		v2 := admitted(t, webhook, &autoscalingv2.HorizontalPodAutoscaler{
			ObjectMeta: c.meta, Spec: autoscalingv2.HorizontalPodAutoscalerSpec{MinReplicas: c.min, MaxReplicas: c.max},
		}, nil)
		assert.Equal(t, autoscalingv2.HorizontalPodAutoscalerSpec{MinReplicas: c.wantMin, MaxReplicas: c.wantMax}, v2.Spec,
			name)
		v1 := admitted(t, webhook, &autoscalingv1.HorizontalPodAutoscaler{
			ObjectMeta: c.meta, Spec: autoscalingv1.HorizontalPodAutoscalerSpec{MinReplicas: c.min, MaxReplicas: c.max},
		}, nil)
		assert.Equal(t, autoscalingv1.HorizontalPodAutoscalerSpec{MinReplicas: c.wantMin, MaxReplicas: c.wantMax}, v1.Spec,
			name)
	}
}

func TestDeniedAndSkippedObjectsAreUnchanged(t *testing.T) {
	webhook := ha.Webhook{Release: 149, Namespace: ha.Namespace{Zones: threeZones, ZonePinning: true}}
	bad := meta("server", "2.0")
	objects := []runtime.Object{
		&appsv1.Deployment{ObjectMeta: bad}, &appsv1.StatefulSet{ObjectMeta: bad},
		&autoscalingv2.HorizontalPodAutoscaler{ObjectMeta: bad},
	}
	for _, object := range objects {
		before := object.DeepCopyObject()
		require.ErrorContains(t, webhook.Admit(object, nil), `"2.0", which is not an integer`)
		assert.Equal(t, before, object)
	}
	bad.Labels[ha.LabelSkip] = "false"
	for _, object := range append(objects, &appsv1.DaemonSet{ObjectMeta: meta("server", "")}) {
		assert.Equal(t, object, admitted(t, webhook, object, nil))
	}
}

func TestZonePinning(t *testing.T) {
	pinned := ha.Namespace{Zones: threeZones, ZonePinning: true}
	only := []term{{MatchExpressions: []requirement{inZones}}}
	mixed := []term{{MatchExpressions: []requirement{elsewhere, onLinux}}, {MatchFields: byName}}
	for name, c := range map[string]struct {
		release       int
		namespace     ha.Namespace
		written, want []term
	}{
		"not asked for":   {149, ha.Namespace{Zones: threeZones}, mixed, mixed},
		"no zones":        {149, ha.Namespace{ZonePinning: true}, nil, nil},
		"annotation":      {149, pinned, nil, only},
		"empty tolerance": {149, ha.Namespace{Zones: threeZones, FailureTolerance: new(ha.ToleranceNone)}, nil, only},
		"every term": {73, pinned, mixed, []term{
			{MatchExpressions: []requirement{onLinux, inZones}}, {MatchExpressions: []requirement{inZones}, MatchFields: byName},
		}},
		"whole terms at first": {72, pinned, mixed, []term{{MatchExpressions: []requirement{elsewhere, onLinux, inZones}}}},
	} {
		got := admitted(t, ha.Webhook{Release: c.release, Namespace: c.namespace}, deployment(count(0), c.written...), nil)
		assert.Equal(t, deployment(count(0), c.want...), got, name)
	}
}

func TestWrittenConstraints(t *testing.T) {
	webhook := ha.Webhook{Release: 149, Namespace: ha.Namespace{FailureTolerance: new(ha.ToleranceNode)}}
	hash := []string{"pod-template-hash"}
	d := deployment(count(2))
	d.Spec.Template.Spec.TopologySpreadConstraints = []constraint{
		{TopologyKey: corev1.LabelTopologyZone}, {TopologyKey: "rack"},
	}

	assert.Equal(t, []constraint{{TopologyKey: "rack", MatchLabelKeys: hash}, {
		TopologyKey: corev1.LabelHostname, MaxSkew: 1, WhenUnsatisfiable: corev1.DoNotSchedule, MinDomains: count(3),
		LabelSelector: &metav1.LabelSelector{MatchLabels: d.Spec.Template.Labels}, MatchLabelKeys: hash,
	}}, admitted(t, webhook, d, &ha.Autoscaler{MaxReplicas: 4}).Spec.Template.Spec.TopologySpreadConstraints)

	assert.Equal(t, []constraint{{TopologyKey: "rack"}, {
		TopologyKey: corev1.LabelHostname, MaxSkew: 1, WhenUnsatisfiable: corev1.DoNotSchedule, MinDomains: count(2),
		LabelSelector: d.Spec.Selector,
	}}, admitted(t, webhook, statefulSet(d), nil).Spec.Template.Spec.TopologySpreadConstraints)

	d.Spec.Replicas = nil
	assert.Equal(t,
		[]constraint{
			{TopologyKey: corev1.LabelTopologyZone, MatchLabelKeys: hash}, {TopologyKey: "rack", MatchLabelKeys: hash},
		},
		admitted(t, webhook, d, &ha.Autoscaler{MaxReplicas: 4}).Spec.Template.Spec.TopologySpreadConstraints)
}

func TestDefaultTolerations(t *testing.T) {
	d := deployment(nil)
	written := []corev1.Toleration{
		{Key: corev1.TaintNodeNotReady}, {Key: corev1.TaintNodeUnreachable, Effect: corev1.TaintEffectNoSchedule},
	}
	d.Spec.Template.Spec.Tolerations = written
	webhook := ha.Webhook{Release: 149, NotReadySeconds: new(int64(60)), UnreachableSeconds: new(int64(120))}
	assert.Equal(t, append(written, corev1.Toleration{
		Key: corev1.TaintNodeUnreachable, Operator: "Exists", Effect: "NoExecute", TolerationSeconds: new(int64(120)),
	}), admitted(t, webhook, d, nil).Spec.Template.Spec.Tolerations)
}

// The objects below react to every rule, so the releases at which the result
// changes are the releases that changed the webhook.
func TestHistory(t *testing.T) {
	d := deployment(count(6), term{MatchFields: byName})
	d.Annotations[ha.AnnotationHostSpread] = "true"
	hpa := &autoscalingv2.HorizontalPodAutoscaler{ObjectMeta: meta("server", "")}
	seed := ha.Namespace{Zones: threeZones, ZonePinning: true}
	shoot := ha.Namespace{Zones: threeZones, FailureTolerance: new(ha.ToleranceNode)}
	for name, c := range map[string]struct {
		webhook ha.Webhook
		object  runtime.Object
		want    []int
	}{
		"seed":        {ha.Webhook{Namespace: seed}, d, []int{60, 63, 70, 73, 87, 103, 105, 115}},
		"shoot":       {ha.Webhook{Namespace: shoot}, statefulSet(d), []int{60, 61, 73, 103, 107}},
		"single node": {ha.Webhook{SingleNode: true, NotReadySeconds: new(int64(60))}, d, []int{60, 71, 87, 103, 115, 141}},
		"autoscaler":  {ha.Webhook{}, hpa, []int{63}},
	} {
		var changes []int
		previous := c.object
		for c.webhook.Release = 56; c.webhook.Release <= 149; c.webhook.Release++ {
			got := admitted(t, c.webhook, c.object, nil)
			if !assert.ObjectsAreEqual(previous, got) {
				changes = append(changes, c.webhook.Release)
			}
			previous = got
		}
		assert.Equal(t, c.want, changes, name)
	}
}

func TestAdmissionIsIdempotentAndNarrow(t *testing.T) {
	terms := rapid.Custom(func(t *rapid.T) term {
		return term{
			MatchExpressions: rapid.SliceOfN(rapid.SampledFrom([]requirement{inZones, elsewhere, onLinux}), 0, 3).
				Draw(t, "expressions"),
		}
	})
	constraints := rapid.SampledFrom([]constraint{
		{TopologyKey: "rack"}, {TopologyKey: corev1.LabelHostname}, {TopologyKey: corev1.LabelTopologyZone},
	})
	rapid.Check(t, func(t *rapid.T) {
		webhook := ha.Webhook{
			Release: rapid.IntRange(56, 149).Draw(t, "release"),
			Namespace: ha.Namespace{
				FailureTolerance: rapid.Ptr(rapid.SampledFrom([]ha.FailureTolerance{"", "node", "zone"}), true).
					Draw(t, "tolerance"),
				Zones:       threeZones[:rapid.IntRange(0, 3).Draw(t, "zones")],
				ZonePinning: rapid.Bool().Draw(t, "pinning"),
			},
			NotReadySeconds: rapid.Ptr(rapid.Int64Range(0, 300), true).Draw(t, "seconds"),
		}
		autoscaler := rapid.SampledFrom([]*ha.Autoscaler{nil, {MaxReplicas: 1}, {MaxReplicas: 8}}).Draw(t, "autoscaler")
		d := deployment(rapid.Ptr(rapid.Int32Range(0, 6), true).Draw(t, "replicas"),
			rapid.SliceOfN(terms, 0, 3).Draw(t, "terms")...)
		d.ObjectMeta = meta(
			rapid.SampledFrom([]string{"", "controller", "server"}).Draw(t, "type"),
			rapid.SampledFrom([]string{"", "0", "1", "4"}).Draw(t, "override"))
		d.Spec.Template.Spec.TopologySpreadConstraints = rapid.SliceOfN(constraints, 0, 3).Draw(t, "constraints")

		set := admitted(t, webhook, statefulSet(d), autoscaler)
		require.Equal(t, set, admitted(t, webhook, set, autoscaler))
		once := admitted(t, webhook, d, autoscaler)
		require.Equal(t, once, admitted(t, webhook, once, autoscaler))

		pod := &once.Spec.Template.Spec
		written := d.Spec.Template.Spec
		once.Spec.Replicas = d.Spec.Replicas
		pod.Affinity = written.Affinity
		pod.TopologySpreadConstraints = written.TopologySpreadConstraints
		pod.Tolerations = written.Tolerations
		require.Equal(t, d, once)
	})
}

func BenchmarkAdmit(b *testing.B) {
	webhook := ha.Webhook{
		Release: 149, Namespace: ha.Namespace{Zones: threeZones, FailureTolerance: new(ha.ToleranceZone)},
	}
	written := deployment(nil)
	written.ObjectMeta = meta("server", "")
	for b.Loop() {
		d := *written
		if err := webhook.Admit(&d, nil); err != nil {
			b.Fatal(err)
		}
	}
}
