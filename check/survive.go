package check

import (
	"cmp"
	"context"
	"fmt"

	"github.com/trellis/trellis/check/result"
)

// The default number of nodes in a zone, and the limit.
const (
	defaultNodesPerZone = 3
	mostNodesPerZone    = 100
)

// Survival is what the workloads of an input survive.
type Survival struct {
	result.Survival
	// Result has only the findings, and the Unchecked entries, that say why workloads may be missing.
	Result *Result
}

// Survive works out the worst placement of each Deployment, StatefulSet and Rollout, and what follows from it. The zones
// are those of the [Options], else of the Namespace, else three. With 0 nodes per zone, there are three.
func (c *Checker) Survive(ctx context.Context, input Input, nodesPerZone int) (*Survival, error) {
	if nodesPerZone < 0 || nodesPerZone > mostNodesPerZone {
		return nil, fmt.Errorf("a zone can have 1 to %d nodes", mostNodesPerZone)
	}
	request, release, err := c.request(ctx, input)
	if err != nil {
		return nil, err
	}
	defer release()
	report, survival, err := c.stages.Survive(ctx, request, cmp.Or(nodesPerZone, defaultNodesPerZone))
	if err != nil {
		return nil, err
	}
	return &Survival{Survival: *survival, Result: c.gapsOf(report)}, nil
}
