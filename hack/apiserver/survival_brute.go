package main

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/trellis/trellis/check/result"
)

// explore visits each state that some moves reach, and returns those from which there is none.
func (b *brute) explore(starts []state, moves func(state) []state) (ends []state) {
	seen := map[state]bool{}
	for queue := slices.Clone(starts); len(queue) > 0; {
		s := b.canonical(queue[len(queue)-1])
		if queue = queue[:len(queue)-1]; seen[s] {
			continue
		}
		seen[s] = true
		next := moves(s)
		if len(next) == 0 {
			ends = append(ends, s)
		}
		queue = append(queue, next...)
	}
	return ends
}

// scheduled returns each placement at which the scheduler can end. A neighbour's pods that bear on it may be
// anywhere.
func (b *brute) scheduled() []state {
	starts := []state{b.empty()}
	if b.countsNeighbour() || b.tieToNeighbour() != "" {
		starts = b.explore(starts, func(s state) (next []state) {
			for node := range b.nodes() {
				if s.count(neighbours) < b.neighbours(true) {
					next = append(next, s.with(node, func(n *nodeState) { n.neighbours++ }))
				}
			}
			return next
		})
	}
	return b.explore(starts, func(s state) []state {
		if s.count(current) == b.replicas() {
			return nil
		}
		return b.placements(s)
	})
}

// rolledOut returns where a rollout can end, whichever old pod goes next, and whether one can get stuck.
func (b *brute) rolledOut(placements []state) (finished []state, sticks bool) {
	unavailable, surge := b.bounds()
	kept := b.replicas() - b.replaced()
	var starts []state
	for _, s := range placements {
		for node := range b.nodes() {
			s.nodes[node].old, s.nodes[node].current = s.nodes[node].current, 0
		}
		starts = append(starts, s)
	}
	ends := b.explore(starts, func(s state) (next []state) {
		hasRoom := s.count(both)-s.surplus < b.replicas()+surge && s.count(current) < b.replaced()
		if hasRoom && (!b.recreates() || s.count(old) == 0) {
			next = b.placements(s)
		}
		return append(next, b.stops(s, min(s.count(old)-kept, s.count(both)-b.replicas()+unavailable))...)
	})
	for _, s := range ends {
		if s.count(current) == b.replaced() && s.count(old) == kept {
			finished = append(finished, s)
		}
	}
	switch running := starts[0].count(old); {
	case b.replaced() == 0:
		return finished, running == 0
	case running < b.replicas() && b.isOrdered():
		// It replaces no pod until all are ready.
		return nil, true
	default:
		return finished, len(finished) < len(ends)
	}
}

// stops returns each next step towards fewer old pods, of which so many may go. A Deployment only lowers the count of
// the old ReplicaSet, which deletes the pods in its own time. It does not lower it again before that is done.
func (b *brute) stops(s state, most int) (next []state) {
	// An old pod that stays can open a node to a new one only through a spread that counts it.
	countsOldPods := func(spread hardSpread) bool { return len(spread.MatchLabelKeys) == 0 }
	mayLag := b.Deployment != nil && slices.ContainsFunc(b.spreads, countsOldPods)
	if mayLag && s.surplus == 0 {
		for s.surplus = 1; s.surplus <= most; s.surplus++ {
			next = append(next, s)
		}
		return next
	}
	if mayLag {
		s.surplus--
	} else if most <= 0 {
		return nil
	}
	for node := range b.nodes() {
		if s.nodes[node].old > 0 {
			next = append(next, b.remove(s, node, func(n *nodeState) { n.old-- }))
		}
	}
	return next
}

func (b *brute) isOrdered() bool {
	return b.StatefulSet != nil && b.StatefulSet.Spec.PodManagementPolicy == ""
}

func (b *brute) recreates() bool {
	return b.Deployment != nil && b.Deployment.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType
}

// bounds returns how many pods an update may stop, and add.
func (b *brute) bounds() (unavailable, surge int) {
	if b.Deployment == nil {
		return 1, 0
	}
	if b.recreates() {
		return b.replicas(), 0
	}
	rolling := b.Deployment.Spec.Strategy.RollingUpdate
	if quarter := new(intstr.FromString("25%")); rolling == nil {
		rolling = &appsv1.RollingUpdateDeployment{MaxUnavailable: quarter, MaxSurge: quarter}
	}
	unavailable, surge = scaled(rolling.MaxUnavailable, b.replicas(), false), scaled(rolling.MaxSurge, b.replicas(), true)
	return max(unavailable, 1-surge), surge
}

func scaled(bound *intstr.IntOrString, total int, roundsUp bool) int {
	value, _ := intstr.GetScaledValueFromIntOrPercent(bound, total, roundsUp) // The generated ones are valid.
	return value
}

// evictions returns how many of the subject's pods may be away at once, when so many ran.
func (b *brute) evictions(running int) int {
	const never = -mostReplicas
	if len(b.Budgets) == 0 {
		return running
	}
	spec := b.Budgets[0].Spec
	expected, healthy, hasScale := b.replicas(), running, true
	if selects(spec.Selector, plainTemplate("other").Labels) {
		expected, healthy = expected+b.neighbours(false), healthy+b.neighbours(true)
		if b.Job != nil {
			healthy, hasScale = healthy+1, false
		}
		if b.DaemonSet != nil {
			healthy, hasScale = healthy+b.nodes(), false
		}
	}
	switch {
	case len(b.Budgets) > 1:
		return never
	case spec.MinAvailable != nil && (hasScale || spec.MinAvailable.Type == intstr.Int):
		return healthy - scaled(spec.MinAvailable, expected, true)
	case spec.MaxUnavailable != nil && hasScale:
		return healthy - max(expected-scaled(spec.MaxUnavailable, expected, true), 0)
	default:
		return never
	}
}

// drainSticks reports whether the drain of some node of a placement can fail to finish.
func (b *brute) drainSticks(placements []state, running int) bool {
	allowed := b.evictions(running)
	var starts []state
	for _, s := range placements {
		for node := range b.nodes() {
			s.nodes[node].current, s.nodes[node].old = both(s.nodes[node]), 0
		}
		starts = append(starts, b.cordons(s)...)
	}
	holdsPods := func(n nodeState) bool { return n.isCordoned && n.current > 0 }
	ends := b.explore(starts, func(s state) (next []state) {
		node := slices.IndexFunc(s.nodes[:], holdsPods)
		// A drain can give a pending pod a volume, which bears on the next.
		if node < 0 && b.own != nil && running < b.replicas() {
			return b.nextDrains(s)
		}
		if node >= 0 && s.count(current) < b.replicas() {
			next = b.placements(s)
		}
		if node >= 0 && s.nodes[node].neighbours > 0 && b.tieToNeighbour() != "" {
			for other := range b.nodes() {
				if moved := s.with(node, func(n *nodeState) { n.neighbours-- }); other != node {
					next = append(next, moved.with(other, func(n *nodeState) { n.neighbours++ }))
				}
			}
		}
		if node >= 0 && running-s.count(current) < allowed {
			next = append(next, b.remove(s, node, func(n *nodeState) { n.current-- }))
		}
		return next
	})
	return slices.ContainsFunc(ends, func(s state) bool { return slices.ContainsFunc(s.nodes[:], holdsPods) })
}

// nextDrains brings the drained node back, lets the scheduler finish, and then cordons any node.
func (b *brute) nextDrains(s state) (next []state) {
	for node := range b.nodes() {
		s.nodes[node].isCordoned = false
	}
	if next = b.placements(s); len(next) > 0 && s.count(current) < b.replicas() {
		return next
	}
	return b.cordons(s)
}

func (b *brute) cordons(s state) (next []state) {
	for node := range b.nodes() {
		next = append(next, s.with(node, func(n *nodeState) { n.isCordoned = true }))
	}
	return next
}

func (b *brute) countsNeighbour() bool {
	return slices.ContainsFunc(b.spreads, func(spread hardSpread) bool { return spread.countsNeighbour })
}

// againstBruteForce tries every choice of the scheduler and the controllers. It shares no code with the checker.
func (a answer) againstBruteForce(c *setup) (f faults) {
	b := newBrute(c)
	placements := b.scheduled()
	finished, rolloutSticks := b.rolledOut(placements)
	// The skew that one rollout leaves can grow in the next.
	for c.replaced() == a.running() && a.Pending == 0 {
		finished = slices.DeleteFunc(finished, func(s state) bool { return slices.Contains(placements, s) })
		if len(finished) == 0 {
			break
		}
		placements = append(placements, finished...)
		var sticks bool
		finished, sticks = b.rolledOut(finished)
		rolloutSticks = rolloutSticks || sticks
	}
	s := a.Scenarios
	// A partition leaves two revisions for good. Drains, and whether all is lost, are judged with one.
	uniform := placements
	if c.isPartitioned() && a.Pending == 0 {
		placements = slices.Concat(placements, finished)
	}
	for _, placement := range placements {
		if placement.count(both) != a.running() {
			return faults{"brute force: another number of pods can run"}
		}
	}
	for i, outcome := range []result.Outcome{s.Node, s.Zone} {
		nodes := []int{1, c.NodesPerZone}[i]
		var left []int
		for _, placement := range placements {
			left = append(left, leftAfterLoss(b.pods(placement), nodes))
		}
		f.unless(slices.Min(left) == outcome.Left &&
			(slices.Max(left[:len(uniform)]) == 0) == (outcome.Verdict == result.Down) &&
			(slices.Min(left) > 0) == (outcome.Verdict == result.Survives),
			"brute force: %s leaves %d to %d, but we say %+v",
			result.ScenarioNames()[i], slices.Min(left), slices.Max(left), outcome)
	}
	for _, outcome := range []result.Outcome{s.Node, s.Zone, s.Drain} {
		f.unless(a.running() == 0 || b.isAmong(slices.Concat(outcome.Placement...), placements),
			"brute force: the placement cannot come about: %+v", outcome)
	}
	drainSticks := b.drainSticks(uniform, a.running())
	f.unless(drainSticks == (s.Drain.Verdict == result.Stuck),
		"brute force: drain sticks: %t, but we say %+v", drainSticks, s.Drain)
	f.unless(rolloutSticks == (s.Rollout.Verdict == result.Stuck),
		"brute force: rollout sticks: %t, but we say %+v", rolloutSticks, s.Rollout)
	return f
}
