package relate

import (
	"cmp"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/trellis/trellis/internal/core/tree"
)

const (
	hpaKind     = "HorizontalPodAutoscaler"
	rolloutKind = "Rollout"
)

// autoscaler owns a workload's count: a HorizontalPodAutoscaler, a KEDA ScaledObject, or a Rollout that runs the
// template of a Deployment.
type autoscaler struct {
	kind, name     string
	floor, ceiling int32
	targets        []*Object
}

func (o *Object) readAutoscaler(root *tree.Node, group string) {
	spec, reference := root.Get("spec"), "scaleTargetRef"
	switch {
	case o.id.Kind == hpaKind && group == "autoscaling":
		o.autoscaler = &autoscaler{floor: ptr.Deref(count(spec.Get("minReplicas")), 1), ceiling: ptr.Deref(count(spec.Get("maxReplicas")), 0)}
	case o.id.Kind == "ScaledObject" && group == "keda.sh":
		o.autoscaler = &autoscaler{floor: ptr.Deref(count(spec.Get("minReplicaCount")), 0), ceiling: ptr.Deref(count(spec.Get("maxReplicaCount")), 100)}
	case o.id.Kind == rolloutKind && group == "argoproj.io" && spec.Get("workloadRef").IsSet():
		replicas := ptr.Deref(count(spec.Get("replicas")), 1)
		o.autoscaler, reference = &autoscaler{floor: replicas, ceiling: replicas}, "workloadRef"
	default:
		return
	}
	o.autoscaler.kind = cmp.Or(spec.Get(reference, "kind").Str(), "Deployment")
	o.autoscaler.name = spec.Get(reference, "name").Str()
}

func (s *Scope) linkAutoscaler(o *Object) {
	a := o.autoscaler
	if webhook, runs := o.Webhook(); runs && o.id.Kind == hpaKind {
		admitted := &autoscalingv2.HorizontalPodAutoscaler{
			ObjectMeta: metav1.ObjectMeta{Labels: o.labels, Annotations: o.annotations},
			Spec:       autoscalingv2.HorizontalPodAutoscalerSpec{MinReplicas: new(a.floor), MaxReplicas: a.ceiling},
		}
		if err := webhook.Admit(admitted, nil); o.admits(err, *admitted.Spec.MinReplicas) {
			a.floor, a.ceiling = *admitted.Spec.MinReplicas, admitted.Spec.MaxReplicas
		}
	}
	a.targets = o.find(a.kind, a.name)
	if len(a.targets) == 0 && o.doubts.selector {
		s.unreadAutoscalers.add(o)
	}
	for _, target := range a.targets {
		if target.id.Kind == rolloutKind && target.autoscaler != nil {
			target.autoscaler.floor, target.autoscaler.ceiling = a.floor, a.ceiling
			target.doubts.count = o.doubts.count
		}
		if target.scale != nil && (target.scale.owner == nil || closeness(target, o) > closeness(target, target.scale.owner)) {
			target.scale.owner = o
		}
	}
}
