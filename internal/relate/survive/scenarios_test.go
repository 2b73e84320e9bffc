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
	halfAtOnce := Update{CanSurge: true}.within(2, 0)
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
				Verdict: result.Survives, Left: 1, Placement: [][]int{{2}, {1}, {0}},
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
				Why: "its spreads may let a new pod run nowhere: " + jammed,
			},
		},
		"an old pod that is late to go makes room without a surge": {
			Workload{
				Replicas: 4, Zones: two, NodesPerZone: 2, Spreads: []Spread{{Domain: Node, MaxSkew: 1}}, Update: halfAtOnce,
			}, nodeLoss,
			result.Outcome{
				Verdict: result.Survives, Left: 2, Placement: [][]int{{2, 0}, {1, 1}},
				Why: "its spread over nodes allows at most 2 of 4 pods in one, after a rollout",
			},
		},
		"a StatefulSet waits until the old pod is gone": {
			Workload{
				Replicas: 4, Zones: two, NodesPerZone: 2, Spreads: []Spread{{Domain: Node, MaxSkew: 1}},
				Update: Update{}.within(2, 0),
			}, nodeLoss,
			result.Outcome{
				Verdict: result.Survives, Left: 3, Placement: [][]int{{1, 1}, {1, 1}},
				Why: "its spread over nodes allows at most 1 of 4 pods in one",
			},
		},
		"two spreads jam a drain after a rollout has left a node empty": {
			Workload{
				Replicas: 5, Zones: two, NodesPerZone: 2, Budget: allowing(1, 0), Update: rolling(1, 2),
				Spreads: []Spread{{Domain: Zone, MaxSkew: 1, HonoursTaints: true}, {Domain: Node, MaxSkew: 1, HonoursTaints: true}},
			}, drain,
			result.Outcome{
				Verdict: result.Stuck, Left: 4, Placement: [][]int{{2, 1}, {2, 0}},
				Why:  "B allows 1 eviction, and the next waits for a pod that its spreads let run nowhere: " + jammed,
				Help: "set matchLabelKeys: [hash] in each spread",
			},
		},
		"a pending pod without a volume takes the place of an evicted one": {
			Workload{
				Replicas: 7, Zones: []bool{true}, NodesPerZone: 3, Sticks: Node, Budget: allowing(6, 0),
				Spreads: []Spread{{Domain: Zone, MaxSkew: 3, MinDomains: 4}},
			}, drain,
			result.Outcome{
				Verdict: result.Survives, Left: 1, Placement: [][]int{{3, 0, 0}}, Why: "B allows 2 evictions at a time",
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
