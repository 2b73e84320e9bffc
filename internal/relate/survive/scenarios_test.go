package survive

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/trellis/trellis/check/result"
)

func rolling(unavailable, surge int) Update {
	return Update{CanSurge: surge > 0, RevisionLabel: "hash"}.within(unavailable, surge)
}

func allowing(evictions, othersPending int) *Budget {
	return &Budget{
		Name: "B", Evictions: func(int) int { return evictions }, IsShared: othersPending > 0, OthersPending: othersPending,
	}
}

func TestOutcomes(t *testing.T) {
	two, three := []bool{true, true}, []bool{true, true, true}
	overZones := []Spread{{Domain: Zone, MaxSkew: 1}}
	overZonesPerRevision := []Spread{{Domain: Zone, MaxSkew: 1, PerRevision: true}}
	for name, c := range map[string]struct {
		Workload
		scenario
		want result.Outcome
	}{
		"a rollout leaves all pods in one zone": {
			Workload{Replicas: 2, Zones: two, NodesPerZone: 1, Spreads: overZones, Update: rolling(0, 1)}, zoneLoss,
			result.Outcome{
				Verdict: result.AtRisk, Placement: [][]int{{2}, {0}}, Help: "set matchLabelKeys: [hash] in each spread",
				Why: "its spread over zones also counts the old pods in a rollout, which can leave both pods in one",
			},
		},
		"a rollout leaves some skew": {
			Workload{Replicas: 3, Zones: three, NodesPerZone: 1, Spreads: overZones, Update: rolling(0, 1)}, zoneLoss,
			result.Outcome{
				Verdict: result.Survives, Left: 1, Placement: [][]int{{2}, {0}, {1}},
				Why: "its spread over zones allows at most 2 of 3 pods in one, after a rollout",
			},
		},
		"a rollout without a surge fills one node after another": {
			Workload{
				Replicas: 7, Zones: two, NodesPerZone: 2, Spreads: []Spread{{Domain: Node, MaxSkew: 3}}, Update: rolling(1, 0),
			}, zoneLoss,
			result.Outcome{
				Verdict: result.AtRisk, Placement: [][]int{{4, 3}, {0, 0}}, Why: "nothing keeps all 7 pods out of one zone",
				Help: "add a topologySpreadConstraint on topology.kubernetes.io/zone with maxSkew 1 and DoNotSchedule",
			},
		},
		"a partition leaves two revisions that ignore each other": {
			Workload{
				Replicas: 2, Zones: two, NodesPerZone: 1, Spreads: overZonesPerRevision,
				Update: Update{Kept: 1, RevisionLabel: "hash"}.within(1, 0),
			}, zoneLoss,
			result.Outcome{
				Verdict: result.AtRisk, Placement: [][]int{{2}, {0}}, Help: "drop hash from the matchLabelKeys of its spread",
				Why: keptApart + ", so both pods may share a zone",
			},
		},
		"another workload's pending pod uses up the budget": {
			Workload{Replicas: 2, Zones: two, NodesPerZone: 1, Budget: allowing(1, 1)}, drain,
			result.Outcome{
				Verdict: result.Stuck, Left: 2, Placement: [][]int{{2}, {0}},
				Why:  "B allows no eviction while 1 pod that it selects cannot run",
				Help: "have one budget with maxUnavailable: 1 select its pods, and no others",
			},
		},
		"a pending pod helps the drain of only one zone": {
			Workload{
				Replicas: 3, Zones: two, NodesPerZone: 2, Sticks: Node, Budget: allowing(1, 0),
				Spreads: []Spread{{Domain: Zone, MaxSkew: 1, MinDomains: 3, HonoursTaints: true}},
			}, drain,
			result.Outcome{
				Verdict: result.Stuck, Left: 2, Placement: [][]int{{1, 0}, {1, 0}},
				Why: "B allows no eviction while 1 pod that it selects cannot run",
				Help: "add a topologySpreadConstraint on kubernetes.io/hostname with maxSkew 1 and DoNotSchedule, and " +
					"drop minDomains from its spread",
			},
		},
		"evictions come faster than replacements": {
			Workload{Replicas: 7, Zones: three, NodesPerZone: 1, Spreads: overZones, Budget: allowing(2, 0)}, drain,
			result.Outcome{
				Verdict: result.Stuck, Left: 5, Placement: [][]int{{3}, {2}, {2}},
				Why: "B allows 2 evictions, and the next waits for a pod that its spread lets run nowhere while the " +
					"drained node counts as emptier",
				Help: "set nodeTaintsPolicy: Honor in its spread",
			},
		},
		"a spread of one revision clashes with one of both": {
			Workload{
				Replicas: 6, Zones: two, NodesPerZone: 2, Update: rolling(1, 2),
				Spreads: append([]Spread{{Domain: Node, MaxSkew: 1}}, overZonesPerRevision...),
			}, rollout,
			result.Outcome{
				Verdict: result.Stuck, Left: 5, Help: "set matchLabelKeys: [hash] in each spread",
				Why: "its spread can send a new pod only where another constraint keeps it out, if the old pods stop in an " +
					"unlucky order",
			},
		},
		"a spread of one revision sends a pod away from its volume": {
			Workload{
				Replicas: 3, Zones: two, NodesPerZone: 1, Spreads: overZonesPerRevision, Sticks: Zone, Update: rolling(1, 0),
			}, rollout,
			result.Outcome{
				Verdict: result.Stuck, Left: 2, Help: "drop hash from the matchLabelKeys of its spread",
				Why: "its spread can send a new pod only where its volume is not, if the pods are replaced in an unlucky order",
			},
		},
	} {
		assert.Equal(t, c.want, c.advised(c.scenario), name)
	}
}
