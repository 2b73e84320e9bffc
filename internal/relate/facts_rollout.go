package relate

import (
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/trellis/trellis/internal/core/tree"
)

type rolloutFacts struct {
	Path        tree.Path `json:"path"`
	Unavailable int       `json:"unavailable"`
	Surge       int       `json:"surge,omitempty"`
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
	return &rolloutFacts{Path: path, Unavailable: stopped, Surge: added}
}

// waitFacts say that an update starts a second pod before it stops the only one, which holds a claim that both need.
type waitFacts struct {
	Claim string `json:"claim"`
	// Always says that the second pod cannot start on the same node either.
	Always bool `json:"always,omitempty"`
}

func waitFactsOf(n *node, root *tree.Node) *waitFacts {
	if len(n.pod.claims) == 0 {
		return nil
	}
	if rollout := rolloutFactsOf(n.Summary, root, 1); rollout == nil || rollout.Unavailable > 0 {
		return nil
	}
	if claims := n.claimsThat(func(claim *node) bool { return claim.singlePod }); len(claims) > 0 {
		return &waitFacts{Claim: claims[0], Always: true}
	}
	// One local volume keeps both pods on its node, where they can share the others.
	if claims := n.singleWriterClaims(); len(claims) > 0 && n.claimsThat(func(c *node) bool { return c.local }) == nil {
		return &waitFacts{Claim: claims[0]}
	}
	return nil
}
