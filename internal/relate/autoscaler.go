package relate

import (
	"cmp"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/trellis/trellis/internal/tree"
)

const hpaKind = "HorizontalPodAutoscaler"

// autoscaler is a HorizontalPodAutoscaler or a KEDA ScaledObject.
type autoscaler struct {
	kind, name     string
	floor, ceiling int32
	targets        []*Object
}

func (o *Object) readAutoscaler(root *tree.Node, group string) {
	spec := root.Get("spec")
	switch {
	case o.id.Kind == hpaKind && group == "autoscaling":
		o.autoscaler = &autoscaler{floor: ptr.Deref(count(spec.Get("minReplicas")), 1), ceiling: ptr.Deref(count(spec.Get("maxReplicas")), 0)}
	case o.id.Kind == "ScaledObject" && group == "keda.sh":
		o.autoscaler = &autoscaler{floor: ptr.Deref(count(spec.Get("minReplicaCount")), 0), ceiling: ptr.Deref(count(spec.Get("maxReplicaCount")), 100)}
	default:
		return
	}
	o.autoscaler.kind = cmp.Or(spec.Get("scaleTargetRef", "kind").Str(), "Deployment")
	o.autoscaler.name = spec.Get("scaleTargetRef", "name").Str()
}

func (s *Scope) linkAutoscaler(o *Object) {
	a := o.autoscaler
	if webhook, runs := o.Webhook(); runs && o.id.Kind == hpaKind {
		admitted := &autoscalingv2.HorizontalPodAutoscaler{
			ObjectMeta: metav1.ObjectMeta{Labels: o.labels, Annotations: o.annotations},
			Spec:       autoscalingv2.HorizontalPodAutoscalerSpec{MinReplicas: new(a.floor), MaxReplicas: a.ceiling},
		}
		if webhook.Admit(admitted, nil) == nil {
			a.floor, a.ceiling = *admitted.Spec.MinReplicas, admitted.Spec.MaxReplicas
		}
	}
	a.targets = o.find(a.kind, a.name)
	for _, target := range a.targets {
		if target.scale != nil && (target.scale.owner == nil || closeness(target, o) > closeness(target, target.scale.owner)) {
			target.scale.owner = o
		}
	}
}
