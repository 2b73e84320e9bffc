package relate

import (
	"github.com/trellis/trellis/internal/core/tree"
)

type autoscalerFacts struct {
	danglingFacts
	Floor   *int32       `json:"floor,omitempty"`
	Ceiling *int32       `json:"ceiling,omitempty"`
	Target  *targetFacts `json:"target,omitempty"`
}

type targetFacts struct {
	SingleWriter     bool   `json:"single_writer,omitempty"`
	Name             string `json:"name"`
	Floor            *int32 `json:"floor,omitempty"`
	Webhook          bool   `json:"webhook,omitempty"`
	GardenerReplicas *int32 `json:"gardener_replicas,omitempty"`
}

func autoscalerFactsOf(n *node, _ *tree.Node) *autoscalerFacts {
	facts := &autoscalerFacts{danglingFacts: n.danglingTarget()}
	if !n.effective.countUnknown {
		facts.Floor = &n.effective.bounds.floor
		facts.Ceiling = &n.effective.bounds.ceiling
	}
	for _, target := range n.targets() {
		if target.scaledBy == n {
			facts.Target = targetFactsOf(target)
			break
		}
	}
	return facts
}

func targetFactsOf(target *node) *targetFacts {
	webhook, runs := target.webhook()
	facts := &targetFacts{
		SingleWriter:     len(target.singleWriterClaims()) > 0,
		Name:             target.String(),
		Webhook:          runs,
		GardenerReplicas: target.gardenerReplicas(webhook),
	}
	if !target.boundsAreUnknown() {
		facts.Floor = new(target.replicaBounds().floor)
	}
	return facts
}
