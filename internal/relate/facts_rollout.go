package relate

import (
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/trellis/trellis/internal/core/tree"
)

type rolloutFacts struct {
	Path        tree.Path `json:"path"`
	Unavailable int       `json:"unavailable"`
}

// rolloutFactsOf does the controllers' arithmetic: what may be unavailable rounds down, the surge up, and one pod may
// stop when both come to zero. It is nil when an update stops no pod by itself, or when a value is malformed.
func rolloutFactsOf(s *Summary, root *tree.Node, replicas int) *rolloutFacts {
	update := s.traits.Pods.Update
	strategy := root.Get("spec", update.Strategy)
	rolling := strategy.Get(update.Rolling)
	if rolling == nil && update.OnlyIfWritten {
		return nil
	}
	switch strategy.Get("type").Str() {
	case string(appsv1.RecreateDeploymentStrategyType):
		return &rolloutFacts{Path: tree.Keys("spec", update.Strategy, "type"), Unavailable: replicas}
	case string(appsv1.OnDeleteStatefulSetStrategyType):
		return nil
	}
	unavailable := update.Unavailable
	if written := rolling.Get("maxUnavailable"); written.IsSet() && s.settings.KubernetesMinor >= update.UnavailableSince {
		unavailable = intstr.Parse(written.Text)
	}
	surge := update.Surge
	if written := rolling.Get("maxSurge"); written.IsSet() {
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
	if partition := int32At(rolling.Get("partition")); partition != nil && *partition > 0 {
		stopped = min(stopped, replicas-int(*partition))
		if stopped <= 0 {
			return nil
		}
	}
	path := tree.Keys("spec", update.Strategy, update.Rolling, "maxUnavailable")
	return &rolloutFacts{Path: path, Unavailable: stopped}
}
