package relate

import (
	"cmp"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/trellis/trellis/defaulting/ha"
	"github.com/trellis/trellis/defaulting/workload"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/relate/survive"
)

type scaleFacts struct {
	Replicas         *int32                            `json:"replicas,omitempty"`
	Floor            *int32                            `json:"floor,omitempty"`
	Ceiling          *int32                            `json:"ceiling,omitempty"`
	Autoscaler       string                            `json:"autoscaler,omitempty"`
	LendsTemplate    bool                              `json:"lends_template,omitempty"`
	Webhook          bool                              `json:"webhook,omitempty"`
	GardenerReplicas *int32                            `json:"gardener_replicas,omitempty"`
	Zones            []string                          `json:"zones,omitempty"`
	ZoneRequirement  *corev1.NodeSelectorRequirement   `json:"zone_requirement,omitempty"`
	SelectorMatches  bool                              `json:"selector_matches,omitempty"`
	Spreads          []spread                          `json:"spreads,omitempty"`
	OnePerNode       bool                              `json:"one_per_node,omitempty"`
	WantedSpreads    []corev1.TopologySpreadConstraint `json:"wanted_spreads,omitempty"`
	Rollout          *rolloutFacts                     `json:"rollout,omitempty"`
	WaitsForClaim    *waitFacts                        `json:"waits_for_claim,omitempty"`
	Budgets          []budgetMatchFacts                `json:"budgets,omitempty"`
	MayHaveBudget    bool                              `json:"may_have_budget,omitempty"`
	NearBudget       string                            `json:"near_budget,omitempty"`
	NewBudget        *budgetManifest                   `json:"new_budget,omitempty"`
}

type budgetMatchFacts struct {
	Name    string `json:"name"`
	Certain bool   `json:"certain,omitempty"`
}

func scaleFactsOf(n *node, root *tree.Node) *scaleFacts {
	webhook, runs := n.webhook()
	by := orZero(n.selectedBy)
	facts := &scaleFacts{
		LendsTemplate:    n.lendsTemplate(),
		Webhook:          runs,
		GardenerReplicas: n.gardenerReplicas(webhook),
		Zones:            webhook.Namespace.Zones,
		NearBudget:       by.nearBudget,
	}
	if !n.effective.countUnknown {
		facts.Replicas = &n.effective.replicas
	}
	if n.scaledBy != nil {
		facts.Autoscaler = n.scaledBy.String()
	}
	for _, budget := range n.distinct(by.budgets) {
		facts.Budgets = append(facts.Budgets, budgetMatchFacts{Name: budget.name, Certain: budget.certain})
	}
	facts.MayHaveBudget = len(facts.Budgets) == 0 && n.mayHaveBudget()
	if !n.unknown.scheduling {
		facts.ZoneRequirement = ha.ZoneRequirement(webhook.Release, webhook.Namespace.Pins(webhook.Release), facts.Zones)
	}
	if n.boundsAreUnknown() {
		return facts
	}
	replicas := n.replicaBounds()
	facts.Floor = &replicas.floor
	facts.Ceiling = &replicas.ceiling
	if replicas.floor == 1 && !n.unknown.strategy && !facts.LendsTemplate {
		facts.WaitsForClaim = waitFactsOf(n, root)
	}
	if replicas.floor < 2 {
		return facts
	}

	written := n.scale.labelSelector()
	selector := newPodSelector(written)
	if !n.unknown.scheduling && !n.unknown.selector && !n.unknown.allLabels {
		facts.SelectorMatches = selector.Matches(&n.pod.labels)
		facts.Spreads = slices.Concat(n.effective.constraints, n.scale.antiAffinity)
		facts.OnePerNode = n.pod.holdsHostPort || slices.ContainsFunc(n.scale.antiAffinity, func(term spread) bool {
			return term.Hard && domainOf(term.Key) != survive.Anywhere
		})
		facts.WantedSpreads = n.wantedSpreads(webhook, replicas, written)
	}
	if !n.unknown.strategy && !facts.LendsTemplate {
		facts.Rollout = rolloutFactsOf(n.Summary, root, int(replicas.floor))
	}
	if len(facts.Budgets) == 0 && !facts.MayHaveBudget && !n.unknown.selector && n.canHaveOwnBudget(selector) {
		facts.NewBudget = n.newBudget(written)
	}
	return facts
}

// wantedSpreads returns the constraints that Gardener's rules ask for, whether or not its webhook runs.
func (s *Summary) wantedSpreads(
	webhook ha.Webhook, replicas bounds, selector *metav1.LabelSelector,
) []corev1.TopologySpreadConstraint {
	hostSpread, _ := strconv.ParseBool(cmp.Or(s.haAnnotation(ha.AnnotationHostSpread), "false"))
	return ha.SpreadConstraints(max(webhook.Release, ha.FirstRelease), ha.Spread{
		Replicas:         replicas.floor,
		MaxReplicas:      replicas.ceiling,
		Zones:            len(webhook.Namespace.Zones),
		FailureTolerance: webhook.Namespace.FailureTolerance,
		HostSpread:       hostSpread,
		Selector:         selector,
	})
}

// budgetManifest is a budget without the status that its Go type always writes.
type budgetManifest struct {
	APIVersion string                           `json:"apiVersion"`
	Kind       string                           `json:"kind"`
	Metadata   metav1.ObjectMeta                `json:"metadata"`
	Spec       policyv1.PodDisruptionBudgetSpec `json:"spec"`
}

// canHaveOwnBudget reports whether a budget with the workload's name and selector would select it alone,
// and could neither overlap nor replace another.
func (n *node) canHaveOwnBudget(selector podSelector) bool {
	if n.name == "" || n.repeated || n.definitions == nil || n.definitions.hasBudget {
		return false
	}
	if selector.narrower || selector.Empty() || !selector.Matches(&n.pod.labels) {
		return false
	}
	if len(n.find("PodDisruptionBudget", n.name)) > 0 || n.graph.undecidableBudgets.mayHold(n.Summary) {
		return false
	}
	for other := range n.matches(selector.Selector) {
		if other.kind != n.kind || other.name != n.name || other.definitions.hasBudget {
			return false
		}
	}
	// A namesake would get a budget of the same name.
	return !slices.ContainsFunc(scaledKinds, func(kind string) bool {
		return kind != n.kind && len(n.find(kind, n.name)) > 0
	})
}

func (s *Summary) newBudget(selector *metav1.LabelSelector) *budgetManifest {
	namespace := ""
	if s.namesNamespace {
		namespace = s.namespace
	}
	budget := workload.DisruptionBudget(s.name, namespace, selector)
	return &budgetManifest{budget.APIVersion, budget.Kind, budget.ObjectMeta, budget.Spec}
}
