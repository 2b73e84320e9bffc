package policy

import (
	"context"
	"slices"
	"sync"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/rules"
)

// Chooser finds which of an engine's rules are on and are for a kind, once for each. It is safe for concurrent use.
type Chooser struct {
	engine Engine
	chosen sync.Map // choice → []int
}

type choice struct {
	on     *rules.Selection
	kind   string
	hasPod bool
}

// NewChooser returns the chooser for an engine.
func NewChooser(engine Engine) *Chooser {
	return &Chooser{engine: engine}
}

// Evaluate runs those rules on an object that are on and are for its kind.
func (c *Chooser) Evaluate(
	ctx context.Context, input Input, on *rules.Selection, hasPod bool,
) ([]finding.Finding, error) {
	key := choice{on, input.Object.Get("kind").Str(), hasPod}
	known, found := c.chosen.Load(key)
	if !found {
		var chosen []int
		for i, rule := range c.engine.Rules() {
			if on.Runs(rule.ID) && rule.RunsOn(key.kind, hasPod) {
				chosen = append(chosen, i)
			}
		}
		known, _ = c.chosen.LoadOrStore(key, slices.Clip(chosen))
	}
	if chosen := known.([]int); len(chosen) > 0 {
		return c.engine.Evaluate(ctx, input, chosen)
	}
	return nil, nil
}
