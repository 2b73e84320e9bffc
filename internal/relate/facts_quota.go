package relate

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/relate/quota"
)

type admissionFacts struct {
	Breaches  []breachFacts   `json:"breaches,omitempty"`
	Omissions []omissionFacts `json:"omissions,omitempty"`
	Floors    []needFacts     `json:"floors,omitempty"`
	Surges    []needFacts     `json:"surges,omitempty"`
}

type breachFacts struct {
	quota.Breach
	// Of is "container", "pod" or "claim".
	Of      string `json:"of"`
	Certain bool   `json:"certain,omitempty"`
}

type omissionFacts struct {
	quota.Omission
	Quota   string `json:"quota"`
	Certain bool   `json:"certain,omitempty"`
}

// needFacts say that a quota has too little.
type needFacts struct {
	Quota    string         `json:"quota"`
	Excesses []quota.Excess `json:"excesses"`
	// Pods is the number that are to fit, and Objects the number of workloads and claims in a sum.
	Pods    int32 `json:"pods,omitempty"`
	Objects int   `json:"objects,omitempty"`
	Certain bool  `json:"certain,omitempty"`
	// Stuck says that a rollout can neither add a pod nor stop one.
	Stuck bool `json:"stuck,omitempty"`
}

func admissionFactsOf(n *node, root *tree.Node) *admissionFacts {
	a := n.admit()
	facts := admissionFacts{Breaches: a.breaches, Omissions: a.omissions}
	for _, d := range a.demands {
		if excesses := d.excesses(); len(excesses) > 0 {
			need := needFacts{Quota: d.link.name, Excesses: excesses, Pods: d.pods, Certain: d.isCertain}
			facts.Floors = append(facts.Floors, need)
		} else if surge := n.surgeFacts(d, root); surge != nil {
			facts.Surges = append(facts.Surges, *surge)
		}
	}
	if len(facts.Breaches)+len(facts.Omissions)+len(facts.Floors)+len(facts.Surges) == 0 {
		return nil
	}
	return &facts
}

// surgeFacts returns nil unless the quota holds all the floors, and not the pods that an update of this one adds.
func (n *node) surgeFacts(d demand, root *tree.Node) *needFacts {
	if n.kind != "Deployment" || !d.isLasting || !d.link.isSure || n.unknown.strategy || n.lendsTemplate() {
		return nil
	}
	rollout := orZero(rolloutFactsOf(n.Summary, root, int(d.pods)))
	index := &n.graph.limits
	// One of the two is inside the other, and so comes later.
	environment := max(index.environments.of(n), index.environments.of(d.link.node))
	taken := index.taken(d.link.node, environment)
	excessesWith := func(pods int32) []quota.Excess {
		need := corev1.ResourceList{}
		quota.Add(need, taken.used, 1)
		quota.Add(need, d.perPod, pods)
		return d.link.resources.quota.Excesses(need)
	}
	surge := int32(min(rollout.Surge, int(d.pods)))
	excesses := excessesWith(surge)
	if len(excesses) == 0 || len(excessesWith(0)) > 0 {
		return nil
	}
	isStuck := rollout.Unavailable == 0 && len(excessesWith(1)) > 0
	return &needFacts{Quota: d.link.name, Excesses: excesses, Pods: surge, Objects: taken.objects, Stuck: isStuck}
}

// overdraftOf returns the first environment's sum that a quota cannot hold. What is too much by itself is not in it.
func overdraftOf(n *node, _ *tree.Node) *needFacts {
	index := &n.graph.limits
	for _, environment := range slices.Sorted(maps.Keys(index.ledgers[n])) {
		taken := index.taken(n, environment)
		if excesses := n.resources.quota.Excesses(taken.used); len(excesses) > 0 {
			return &needFacts{Quota: n.name, Excesses: excesses, Objects: taken.objects, Certain: !taken.isUnsure}
		}
	}
	return nil
}
