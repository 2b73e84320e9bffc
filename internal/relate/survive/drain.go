package survive

import (
	"fmt"
	"slices"

	"github.com/trellis/trellis/check/result"
)

func (w Workload) drain() result.Outcome {
	best := w.evenly(w.Replicas)
	running := best.total
	if running == 0 {
		return w.loss(Node)
	}
	worst := w.crowded(Node, running)
	outcome := result.Outcome{Verdict: result.AtRisk, Placement: worst.placement()}
	if slices.Max(best.onNode) == running {
		outcome.Verdict = result.Down
	}
	if w.Budget == nil {
		outcome.Why = fmt.Sprintf("no PodDisruptionBudget keeps a drain from evicting %s", allOf(running))
		return outcome
	}
	// Pods that do not run count against the budget.
	pending := w.Replicas - running + w.Budget.OthersPending
	allowed := w.Budget.Evictions(w.Replicas) - pending
	if w.Budget.Blocked != "" {
		outcome.Verdict, outcome.Left, outcome.Why = result.Stuck, running, w.Budget.Blocked
		return outcome
	}
	outcome.Left = running - min(max(allowed, 0), running)
	mostOnNode := worst.onNode[0]
	finishes := worst.drains(running - allowed)
	if finishes && w.Sticks == Zone {
		// Pods that their volumes keep in a crowded zone may find no room on its other nodes.
		worst = w.crowded(Zone, running)
		placement := worst.placement()
		if finishes = worst.drains(running - allowed); !finishes {
			outcome.Placement = placement
		}
	}
	whyNotReplaced := w.whyNotReplaced
	if finishes && running == w.Replicas && allowed > 0 && allowed < mostOnNode {
		start, lagging := w.jamsDrain(allowed)
		if start != nil {
			finishes, outcome.Placement = false, start.placement()
		}
		if lagging > 0 {
			whyNotReplaced = func() string { return "its spreads let run nowhere: " + jammed }
		}
	}
	switch {
	case !finishes && allowed <= 0:
		outcome.Verdict, outcome.Why = result.Stuck, w.Budget.Name+" allows no eviction"
		if pending > 0 {
			outcome.Why += " while " + counted(pending, "pod") + " that it selects cannot run"
		}
	case !finishes:
		outcome.Verdict = result.Stuck
		outcome.Why = fmt.Sprintf("%s allows %s, and the next waits for a pod that %s",
			w.Budget.Name, counted(allowed, "eviction"), whyNotReplaced())
	case allowed >= running:
		outcome.Why = fmt.Sprintf("%s lets a drain evict %s", w.Budget.Name, allOf(running))
	case allowed <= 0:
		outcome.Verdict, outcome.Why = result.Survives, "the cordon lets a pending pod run before each eviction"
	default:
		outcome.Verdict = result.Survives
		outcome.Why = fmt.Sprintf("%s allows %s at a time", w.Budget.Name, counted(allowed, "eviction"))
	}
	return outcome
}

// drains reports whether the first node can be emptied while so many pods must stay healthy.
func (c *cluster) drains(healthy int) bool {
	c.isCordoned = true
	c.measure()
	// Under one budget with them, the pod that they follow may be the last to be evicted.
	movesAway := func(tie Constraint) bool { return tie.FollowsOther && c.nodesIn(tie.Domain) == 1 && !c.Budget.IsShared }
	if slices.ContainsFunc(c.Together, movesAway) {
		// As many can run at its new place as did at the old one.
		c.Together, c.Replicas = slices.DeleteFunc(slices.Clone(c.Together), movesAway), min(c.Replicas, 2*c.total)
	}
	// A spread that honours taints no longer counts the cordoned node, which can let a pending pod run. That is of use
	// in every zone only if no volume then ties the evicted pod down, or if each zone finds another pending one.
	if c.Sticks == Anywhere || c.Replicas-c.total >= c.zones {
		c.fill(c.Replicas, c.anywhere)
	} else {
		c.Replicas = c.total
	}
	// Pending pods have no volume yet, and each zone may need its share. In an ordered set, only the first is there.
	untied := (c.Replicas - c.total) / c.zones
	if !c.Update.IsParallel {
		untied = min(untied, 1)
	}
	// Each pod is evicted as early as it may be: the emptier the node, the less room a spread leaves on the others.
	for c.onNode[0] > 0 {
		if c.total > healthy {
			c.add(&c.pods, 0, -1)
			continue
		}
		node := c.emptiest(0, c.nodesIn(c.Sticks), true)
		if node < 0 && untied > 0 {
			node, untied = c.anywhere(), untied-1
		}
		if node < 0 || c.total == c.Replicas {
			return false
		}
		c.add(&c.pods, node, 1)
	}
	return true
}
