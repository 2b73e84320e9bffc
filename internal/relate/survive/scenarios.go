package survive

import (
	"slices"

	"github.com/trellis/trellis/check/result"
)

// Judge returns the workload's verdicts, each with the smallest change that would make it survive.
func (w Workload) Judge() result.Workload {
	judged := result.Workload{Replicas: w.Replicas, Pending: w.Replicas - w.Running()}
	if judged.Pending > 0 {
		judged.PendingWhy = w.whyPending()
	}
	judged.Scenarios = result.Scenarios{
		Node: w.advised(nodeLoss), Zone: w.advised(zoneLoss), Drain: w.advised(drain), Rollout: w.advised(rollout),
	}
	return judged
}

// Running returns how many of the replicas find a node and start.
func (w Workload) Running() int {
	return w.evenly(w.Replicas).total
}

func (w Workload) loss(domain Domain) result.Outcome {
	best := w.evenly(w.Replicas)
	if best.total == 0 {
		return result.Outcome{Verdict: result.Down, Why: "no pod can be scheduled: " + w.whyPending()}
	}
	worst := w.worst(domain, best.total)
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
