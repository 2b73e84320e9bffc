package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/check/result"
)

// answer is what the checker says of a setup's subject.
type answer struct {
	result.Workload
	findings []result.Finding
}

func ask(ctx context.Context, c *setup, minor int) (answer, error) {
	text, err := c.manifests()
	if err != nil {
		return answer{}, err
	}
	checker, err := check.New(check.Options{
		KubernetesVersion: fmt.Sprint("1.", minor), Namespace: "shop", Zones: c.zoneNames(),
		Disable: []string{"*"}, Enable: []string{"ha/*"},
	})
	if err != nil {
		return answer{}, err
	}
	input := check.Bytes("case.yaml", text)
	survival, err := checker.Survive(ctx, input, c.NodesPerZone)
	if err != nil {
		return answer{}, err
	}
	at := slices.IndexFunc(survival.Workloads, func(w result.Workload) bool { return w.Object.Name == subject })
	if at < 0 {
		return answer{}, fmt.Errorf("no verdicts, but %+v, on\n%s", survival.Unjudged, text)
	}
	report, err := checker.Check(ctx, input)
	if err != nil {
		return answer{}, err
	}
	isOfNeighbour := func(f result.Finding) bool { return c.Neighbour != nil && f.Object.Name == c.Neighbour.Name }
	return answer{survival.Workloads[at], slices.DeleteFunc(report.Findings, isOfNeighbour)}, nil
}

func (a answer) running() int {
	return a.Replicas - a.Pending
}

// finds reports whether a rule has a finding with these words.
func (a answer) finds(rule, words string) bool {
	return slices.ContainsFunc(a.findings, func(f result.Finding) bool {
		return f.Rule == rule && strings.Contains(f.Message, words)
	})
}

// faults collect what does not hold.
type faults []string

func (f *faults) unless(holds bool, format string, values ...any) {
	if !holds {
		*f = append(*f, fmt.Sprintf(format, values...))
	}
}

func sum(counts []int) (total int) {
	for _, count := range counts {
		total += count
	}
	return total
}

// leftAfterLoss returns the pods outside the fullest group of so many nodes.
func leftAfterLoss(placement []int, nodes int) int {
	most := 0
	for group := range slices.Chunk(placement, nodes) {
		most = max(most, sum(group))
	}
	return sum(placement) - most
}

// againstCluster compares the verdicts and the findings with what the real components did.
func (a answer) againstCluster(c *setup, seen observed) (f faults) {
	s := a.Scenarios
	first := seen.Placements[0]
	f.unless(sum(first) == a.running(), "placement: %v, but we say that %d run", first, a.running())
	for _, placement := range seen.Placements {
		for nodes, outcome := range map[int]result.Outcome{1: s.Node, c.NodesPerZone: s.Zone} {
			left := leftAfterLoss(placement, nodes)
			// A rollout can make room for a pod that was pending, and one in part can leave each revision in another place.
			isDown := outcome.Verdict == result.Down && sum(placement) == a.running() && !c.isPartitioned()
			f.unless(left >= outcome.Left && (left == 0 || !isDown),
				"placement: %v leaves %d, but we say %+v", placement, left, outcome)
		}
	}
	f.unless(seen.Drain.Finished == (s.Drain.Verdict != result.Stuck) && seen.Drain.Fewest >= s.Drain.Left,
		"drain: %+v, but we say %+v", seen.Drain, s.Drain)
	sticks := slices.ContainsFunc(seen.Rollouts, func(r course) bool { return !r.Finished })
	f.unless(sticks == (s.Rollout.Verdict == result.Stuck) && seen.fewestInRollouts() >= s.Rollout.Left,
		"rollout: %+v, but we say %+v", seen.Rollouts, s.Rollout)

	alwaysSticks := !slices.ContainsFunc(seen.Rollouts, func(r course) bool { return r.Finished })
	f.unless(!a.claimsNoEviction() || !seen.Drain.Finished, "rules: a budget is said to block a drain that finishes")
	f.unless(!a.claimsDeadlock(c) || alwaysSticks, "rules: ha/rollout-deadlock, but a rollout finishes")
	f.unless(!a.finds("ha/rollout-downtime", "") || seen.fewestInRollouts() == 0,
		"rules: ha/rollout-downtime, but some pod is always ready")
	return f
}

func (seen observed) fewestInRollouts() int {
	return slices.MinFunc(seen.Rollouts, func(a, b course) int { return a.Fewest - b.Fewest }).Fewest
}

// claimsNoEviction is false without pods, since there is then nothing to evict.
func (a answer) claimsNoEviction() bool {
	return a.running() > 0 && (a.finds("ha/pdb-blocks-drain", "") || a.finds("ha/pdb-overlap", ""))
}

func (a answer) claimsDeadlock(c *setup) bool {
	return a.finds("ha/rollout-deadlock", "never") ||
		a.finds("ha/rollout-deadlock", "needs more") && c.nodes() <= a.Replicas
}

// againstRules looks for a finding and a verdict that contradict each other.
func (a answer) againstRules(c *setup) (f faults) {
	s := a.Scenarios
	implies := func(premise, conclusion bool, text string) {
		f.unless(!premise || conclusion, "rules: %s: %+v", text, s)
	}
	// A rule knows neither the number of nodes nor which pods find one, and cannot count a Job's.
	isWhole := a.Pending == 0 && c.Job == nil && c.DaemonSet == nil && c.neighbours(true) == c.neighbours(false)
	implies(a.claimsNoEviction(), s.Drain.Verdict == result.Stuck, "a budget is said to block the drain")
	implies(isWhole && s.Drain.Verdict == result.Stuck && s.Drain.Left == a.Replicas, a.claimsNoEviction(),
		"no rule says that nothing can be evicted")
	implies(a.claimsDeadlock(c), s.Rollout.Verdict == result.Stuck, "ha/rollout-deadlock")
	implies(a.finds("ha/rollout-downtime", ""), s.Rollout.Left == 0, "ha/rollout-downtime")
	implies(s.Rollout.Verdict == result.Down && a.Replicas > 1, a.finds("ha/rollout-downtime", ""),
		"no ha/rollout-downtime")
	implies(a.finds("ha/pdb-missing", ""), s.Drain.Left == 0 && s.Drain.Verdict != result.Stuck, "ha/pdb-missing")
	implies(a.finds("ha/replicas", ""), s.Node.Verdict == result.Down, "ha/replicas")
	implies(a.finds("ha/single-writer-volume", ""), s.Node.Verdict == result.Down, "ha/single-writer-volume")
	implies(a.finds("ha/host-spread", ""), !strings.Contains(s.Node.Why, "keeps one pod to a") || s.Node.Left == 0,
		"ha/host-spread")
	implies(a.finds("ha/zone-spread", ""), !strings.Contains(s.Zone.Why, "keeps one pod to a zone") || s.Zone.Left == 0,
		"ha/zone-spread")
	return f
}

// sorts name what a case shows, for the counts of the summary.
func (a answer) sorts(c *setup, seen observed) (sorts []string) {
	for i, outcome := range a.Scenarios.All() {
		sorts = append(sorts, fmt.Sprint(result.ScenarioNames()[i], " ", outcome.Verdict))
	}
	isSkewed := func(placement []int) bool {
		return a.Scenarios.Zone.Left < leftAfterLoss(seen.Placements[0], c.NodesPerZone) &&
			a.Scenarios.Zone.Left == leftAfterLoss(placement, c.NodesPerZone)
	}
	isStuck := func(r course) bool { return !r.Finished }
	for sort, applies := range map[string]bool{
		"with pending pods": a.Pending > 0, "with a StatefulSet": c.StatefulSet != nil, "with a Job": c.Job != nil,
		"with a DaemonSet": c.DaemonSet != nil, "with a second Deployment": c.Neighbour != nil,
		"with affinity to another workload": c.tieToNeighbour() != "",
		"with two budgets":                  len(c.Budgets) > 1, "with a shared claim": c.Claim != nil,
		"with claim templates":                  c.StatefulSet != nil && c.StatefulSet.Spec.VolumeClaimTemplates != nil,
		"drain stuck after some evictions":      !seen.Drain.Finished && seen.Drain.Fewest < a.running(),
		"rollout stuck with all pods scheduled": a.Pending == 0 && slices.ContainsFunc(seen.Rollouts, isStuck),
		"rollout stuck only when steered":       seen.Rollouts[0].Finished && slices.ContainsFunc(seen.Rollouts, isStuck),
		"zone at its worst after the rollout":   slices.ContainsFunc(seen.Placements, isSkewed),
	} {
		if applies {
			sorts = append(sorts, sort)
		}
	}
	for _, rule := range []string{
		"ha/pdb-blocks-drain", "ha/pdb-overlap", "ha/pdb-missing", "ha/rollout-deadlock", "ha/rollout-downtime",
	} {
		if a.finds(rule, "") {
			sorts = append(sorts, "finding "+rule)
		}
	}
	return sorts
}
