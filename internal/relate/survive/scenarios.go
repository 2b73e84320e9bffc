package survive

import (
	"fmt"
	"slices"

	"github.com/trellis/trellis/check/result"
)

// Judge returns the workload's verdicts, each with the smallest change that would make it survive.
func (w Workload) Judge() result.Workload {
	judged := result.Workload{Replicas: w.Replicas, Pending: w.Replicas - w.running()}
	if judged.Pending > 0 {
		judged.PendingWhy = w.whyPending()
	}
	judged.Scenarios = result.Scenarios{
		Node: w.advised(nodeLoss), Zone: w.advised(zoneLoss), Drain: w.advised(drain), Rollout: w.advised(rollout),
	}
	return judged
}

// running returns how many of the replicas find a node and start.
func (w Workload) running() int {
	return w.evenly(w.Replicas).total
}

func (w Workload) loss(domain Domain) result.Outcome {
	best := w.evenly(w.Replicas)
	if best.total == 0 {
		return result.Outcome{Verdict: result.Down, Why: "no pod can be scheduled: " + w.whyPending()}
	}
	worst := w.crowded(domain, best.total)
	outcome := result.Outcome{Left: best.total - worst.countsOf(domain)[0], Placement: worst.placement()}
	mayBeInSeveralZones := domain == Zone && best.total > 1 && slices.Max(best.onNode) < best.total &&
		w.NamedNodes > 1 && w.allowedZones() > 1
	switch {
	case outcome.Left > 0:
		outcome.Verdict, outcome.Why = result.Survives, w.whyApart(domain, worst)
	case slices.Max(best.countsOf(domain)) == best.total && !mayBeInSeveralZones:
		outcome.Verdict, outcome.Why = result.Down, w.whyTogether(domain, best.total)
	default:
		outcome.Verdict, outcome.Why = result.AtRisk, w.whyMayShare(domain, best.total)
	}
	return outcome
}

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
	allowed := w.Budget.Evictions(w.Replicas) - (w.Replicas - running)
	switch {
	case w.Budget.Blocked != "":
		outcome.Verdict, outcome.Left, outcome.Why = result.Stuck, running, w.Budget.Blocked
	case allowed <= 0:
		outcome.Verdict, outcome.Left, outcome.Why = result.Stuck, running, w.Budget.Name+" allows no eviction"
		if running < w.Replicas {
			outcome.Why += " while " + counted(w.Replicas-running, "pod") + " cannot run"
		}
	case !worst.drains(allowed):
		outcome.Verdict, outcome.Left = result.Stuck, running-allowed
		outcome.Why = fmt.Sprintf("%s allows %s, and the next waits for a pod that %s",
			w.Budget.Name, counted(allowed, "eviction"), w.whyNotReplaced())
	case allowed >= running:
		outcome.Why = fmt.Sprintf("%s lets a drain evict %s", w.Budget.Name, allOf(running))
	default:
		outcome.Verdict, outcome.Left = result.Survives, running-allowed
		outcome.Why = fmt.Sprintf("%s allows %s at a time", w.Budget.Name, counted(allowed, "eviction"))
	}
	return outcome
}

func (w Workload) rollout() result.Outcome {
	running := w.running()
	if running == 0 {
		return result.Outcome{Verdict: result.Stuck, Why: "no pod can be scheduled: " + w.whyPending()}
	}
	if w.Update.Bounds == nil {
		return result.Outcome{Verdict: result.Survives, Left: running, Why: "an update replaces no pod by itself"}
	}
	unavailable, surge := w.Update.Bounds(w.Replicas)
	outcome := result.Outcome{Verdict: result.Stuck, Left: max(min(running, w.Replicas-unavailable), 0)}
	mixed := w.acrossRevisions()
	extra := 1
	if w.Update.IsBlueGreen {
		extra = surge
	}
	shared := slices.IndexFunc(w.Together, func(c Constraint) bool { return c.IsVolume })
	switch {
	case running < w.Replicas:
		outcome.Why = fmt.Sprintf("only %d of its %d pods can run: %s", running, w.Replicas, w.whyPending())
	case unavailable >= w.Replicas:
		outcome.Verdict, outcome.Why = result.Down, w.whyAllStop()
	case unavailable == 0 && mixed.evenly(running+extra).total < running+extra:
		outcome.Why = "no pod may stop before a new one is ready, and that cannot start: " + mixed.whyPending()
	case shared >= 0 && w.mayChangeNode():
		outcome.Why = "a new pod on another node waits for the old ones to let go of " + w.Together[shared].Cause
	case unavailable == 0:
		outcome.Verdict, outcome.Why = result.Survives, "each pod stops only when its successor is ready"
	default:
		outcome.Verdict = result.Survives
		outcome.Why = fmt.Sprintf("at most %d of its %d pods may stop at a time", unavailable, w.Replicas)
	}
	return outcome
}

// acrossRevisions returns the workload with the constraints that count old and new pods together.
func (w Workload) acrossRevisions() Workload {
	w.Spreads = slices.DeleteFunc(slices.Clone(w.Spreads), func(s Spread) bool { return s.PerRevision })
	w.Apart = slices.DeleteFunc(slices.Clone(w.Apart), func(c Constraint) bool { return c.PerRevision })
	return w
}

// mayChangeNode reports whether the scheduler is free to put a pod on another node than the others'.
func (w Workload) mayChangeNode() bool {
	return len(newCluster(w).onNode) > 1 &&
		!slices.ContainsFunc(w.Together, func(c Constraint) bool { return c.Domain == Node && !c.IsVolume })
}
