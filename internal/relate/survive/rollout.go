package survive

import (
	"fmt"
	"slices"

	"github.com/trellis/trellis/check/result"
)

func (w Workload) rollout() result.Outcome {
	running := w.Running()
	if running == 0 {
		return result.Outcome{Verdict: result.Stuck, Why: "no pod can be scheduled: " + w.whyPending()}
	}
	if w.Update.Bounds == nil {
		return result.Outcome{Verdict: result.Survives, Left: running, Why: "an update replaces no pod by itself"}
	}
	unavailable, surge := w.Update.Bounds(w.Replicas)
	outcome := result.Outcome{Verdict: result.Stuck, Left: max(min(running, w.Replicas-unavailable), 0)}
	if w.Update.IsParallel {
		outcome.Left = max(running-unavailable, 0)
	}
	extra := 1
	if w.Update.IsBlueGreen {
		extra = surge
	}
	mixed := w.acrossRevisions()
	shared := slices.IndexFunc(w.Together, func(c Constraint) bool { return c.IsVolume })
	switch stalls := w.mayStall(running); {
	case running < w.Replicas && (stalls || !w.Update.CanSurge && !w.Update.IsParallel):
		outcome.Why = fmt.Sprintf("only %d of its %d pods can run: %s", running, w.Replicas, w.whyPending())
	case running == w.Replicas && w.jamsRollout():
		outcome.Why = "its spreads may let a new pod run nowhere: " + jammed
	case unavailable >= w.Replicas:
		outcome.Verdict, outcome.Why = result.Down, w.whyAllStop()
	case (stalls || w.Update.IsBlueGreen) && unavailable == 0 && mixed.evenly(running+extra).total < running+extra:
		outcome.Why = "no pod may stop before a new one is ready, and that cannot start: " + mixed.whyPending()
	case shared >= 0 && w.mayChangeNode():
		outcome.Why = "a new pod on another node waits for the old ones to let go of " + w.Together[shared].Cause
	case stalls:
		outcome.Why = w.whyStalls()
	case unavailable == 0:
		outcome.Verdict, outcome.Why = result.Survives, "each pod stops only when its successor is ready"
	default:
		outcome.Verdict = result.Survives
		outcome.Why = fmt.Sprintf("at most %d of its %d pods may stop at a time", unavailable, w.Replicas)
	}
	return outcome
}

// mayStall plays the rollout from the worst placements. The controller does not heed constraints when it picks the next
// old pod, so those of the crowded domain may go last, or first.
func (w Workload) mayStall(running int) bool {
	if len(w.Spreads)+len(w.Apart) == 0 {
		return false
	}
	return w.spreadsMayClash(running) || slices.ContainsFunc([]Domain{Zone, Node}, func(domain Domain) bool {
		return !w.crowded(domain, running).rollsOut(w.Sticks != Anywhere)
	})
}

// spreadsMayClash is for a spread over zones that counts one revision, and one over nodes that counts both. The first
// can send a new pod out of a zone that has an empty node, and that node makes the second refuse all nodes of the zone
// that lags behind. That is for good if it can come about with so few pods that no old one may stop.
func (w Workload) spreadsMayClash(running int) bool {
	overZones, overNodes := w.spreadOver(Zone), w.spreadOver(Node)
	if overZones == nil || overNodes == nil || !overZones.PerRevision || overNodes.PerRevision ||
		!w.overlapsRevisions(running) || len(w.Together) > 0 {
		return false
	}
	c := w.crowded(Zone, running)
	full := c.perZone * overNodes.MaxSkew
	// New pods make up for the old ones that the lagging zone lacks.
	lagging := max(full-c.inZone[0], 0)
	ahead := lagging + overZones.MaxSkew
	unavailable, _ := w.Update.Bounds(w.Replicas)
	for zonesAhead := 1; zonesAhead < c.zones; zonesAhead++ {
		inAhead, zonesBehind := zonesAhead*ahead, c.zones-zonesAhead
		if inAhead+zonesBehind*full <= w.Replicas-unavailable && inAhead+zonesBehind*lagging < w.Replicas-w.Update.Kept {
			return c.perZone > 1 && w.mayLeaveNodeEmpty(ahead, lagging)
		}
	}
	return false
}

// mayLeaveNodeEmpty reports whether a rollout's first pods can pass one node over, with so many in its zone and in each
// of the others.
func (w Workload) mayLeaveNodeEmpty(inZone, inOthers int) bool {
	c := newCluster(w)
	for pod := range inZone {
		c.add(&c.pods, pod%(c.perZone-1), 1)
	}
	for pod := range inOthers * (c.zones - 1) {
		c.add(&c.pods, c.perZone+pod/inOthers*c.perZone+pod%inOthers%c.perZone, 1)
	}
	return c.isReachable()
}

// rollsOut replaces the pods from the last node to the first, or the other way, and reports whether that finishes.
func (c *cluster) rollsOut(fromFirst bool) bool {
	unavailable, surge := c.Update.Bounds(c.Replicas)
	var order, vacant []int
	for node, count := range c.onNode {
		order = append(order, slices.Repeat([]int{node}, count)...)
	}
	if !fromFirst {
		slices.Reverse(order)
	}
	c.old, c.pods = c.pods, c.old
	c.measure()
	for replaced := c.Replicas - c.Update.Kept; c.total < replaced; {
		all := c.total + c.old.total
		if c.old.total > c.Update.Kept && all > c.Replicas-unavailable {
			c.add(&c.old, order[0], -1)
			order, vacant = order[1:], append(vacant, order[0])
			continue
		}
		// A successor goes where its volume is.
		from, size := 0, c.nodesIn(c.Sticks)
		if len(vacant) > 0 {
			from, vacant = vacant[0]/size*size, vacant[1:]
		}
		node := c.emptiest(from, from+size, true)
		if node < 0 || all >= c.Replicas+surge {
			return false
		}
		c.add(&c.pods, node, 1)
	}
	return c.old.total >= c.Update.Kept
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
