package relate

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/relate/quota"
)

// measuredFacts describe the pods whose use an autoscaler compares with their requests.
type measuredFacts struct {
	Name            string                `json:"name"`
	Containers      []quota.Requests      `json:"containers"`
	PodRequests     []corev1.ResourceName `json:"pod_requests,omitempty"`
	DefaultRequests []corev1.ResourceName `json:"default_requests,omitempty"`
	MayGetSidecar   bool                  `json:"may_get_sidecar,omitempty"`
	// Certain says that these are the autoscaler's pods, and Settled that nothing else can give them requests.
	Certain bool `json:"certain,omitempty"`
	Settled bool `json:"settled,omitempty"`
}

// mostCopiesMeasured bounds the equally near copies of a target that are described.
const mostCopiesMeasured = 16

func (s *Summary) measuresPods() bool {
	return s.resources != nil && s.resources.hasMetrics
}

// measuredFactsOf has an entry for each nearest copy of the target whose resources are known.
func measuredFactsOf(n *node, _ *tree.Node) (all []measuredFacts) {
	targets := n.targets()
	for _, target := range targets[:min(len(targets), mostCopiesMeasured)] {
		if other := target.scaledBy; other != nil && other.identity == n.identity && target.isNearer(other, n) {
			continue
		}
		isCertain := n.surelyScales(target)
		if !target.HasPod() && target.borrowsTemplate() && len(target.targets()) == 1 {
			isCertain = isCertain && target.surelyScales(target.targets()[0])
			target = target.targets()[0]
		}
		if target.podResources() == "" {
			continue
		}
		// If only one of the two names a namespace, that is where both go.
		placed := target
		if n.namespace != "" && target.namespace == "" {
			placed = n
		}
		facts := measuredFacts{
			Name:            target.String(),
			DefaultRequests: placed.doubtfulResources(),
			MayGetSidecar:   target.mayGetSidecar(),
			Certain:         isCertain,
			Settled:         !n.graph.limits.isPartial && !target.isResized(),
		}
		facts.Containers, facts.PodRequests = target.podResources().Admit(nil, nil).Requests()
		all = append(all, facts)
	}
	return all
}

func (n *node) surelyScales(target *node) bool {
	return target.namespace == n.namespace && (n.namespace != "" || n.isBeside(target)) && !target.place.Unfinished
}
