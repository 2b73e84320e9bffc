package relate

import (
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/trellis/trellis/internal/core/tree"
)

// statefulSetUnavailableSince is the first release whose API server by default keeps a StatefulSet's maxUnavailable.
const statefulSetUnavailableSince = 37

// rolloutFacts does the controllers' arithmetic: what may be unavailable rounds down, the surge up, and one pod may
// stop when both come to zero. It is nil when an update stops no pod by itself, or when a value is malformed.
func (o *Object) rolloutFacts(root *tree.Node, replicas int) *rolloutFacts {
	path := tree.Keys("spec", "strategy", "rollingUpdate")
	unavailable, surge := intstr.FromString("25%"), intstr.FromString("25%")
	switch o.id.Kind {
	case "StatefulSet":
		path = tree.Keys("spec", "updateStrategy", "rollingUpdate")
		unavailable, surge = intstr.FromInt32(1), intstr.FromInt32(0)
	case rolloutKind:
		path = tree.Keys("spec", "strategy", "canary")
		if root.At(path) == nil {
			return nil
		}
	}
	switch strategy := path[:2].Child("type"); root.At(strategy).Str() {
	case string(appsv1.RecreateDeploymentStrategyType):
		return &rolloutFacts{Path: steps(strategy), Unavailable: replicas}
	case string(appsv1.OnDeleteStatefulSetStrategyType):
		return nil
	}
	update := root.At(path)
	isDropped := o.id.Kind == "StatefulSet" && o.settings.KubernetesMinor < statefulSetUnavailableSince
	if written := update.Get("maxUnavailable"); written.IsSet() && !isDropped {
		unavailable = intstr.Parse(written.Text)
	}
	if written := update.Get("maxSurge"); written.IsSet() {
		surge = intstr.Parse(written.Text)
	}
	stopped, err := intstr.GetScaledValueFromIntOrPercent(&unavailable, replicas, false)
	if err != nil {
		return nil
	}
	added, err := intstr.GetScaledValueFromIntOrPercent(&surge, replicas, true)
	if err != nil {
		return nil
	}
	if stopped == 0 && added == 0 {
		stopped = 1
	}
	// The pods below a partition are left as they are.
	if partition := count(update.Get("partition")); partition != nil && *partition > 0 {
		stopped = min(stopped, replicas-int(*partition))
		if stopped <= 0 {
			return nil
		}
	}
	return &rolloutFacts{Path: steps(path.Child("maxUnavailable")), Unavailable: stopped}
}
