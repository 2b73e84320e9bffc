package relate

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	policyv1 "k8s.io/api/policy/v1"

	"github.com/trellis/trellis/defaulting/workload"
)

// manyPods stands in when the cluster decides the count, as for DaemonSets and Jobs. These alone give no verdict.
const manyPods = 1 << 20

func (o *Object) budgetFacts() *budgetFacts {
	facts := &budgetFacts{selectionFacts: o.selectionFacts()}
	// Copies that are equally near are alternatives, and the one with most pods gets the benefit of the doubt.
	counts := map[identity]int{}
	certain, known := false, true
	for _, l := range o.selection.links {
		if !l.near {
			continue
		}
		pods := manyPods
		if l.scale != nil {
			floor, _ := l.scale.bounds()
			if pods = int(floor); l.scale.owner != nil && l.scale.owner.namespace != l.namespace {
				// The autoscaler may be in another namespace, and own nothing.
				pods = max(pods, int(l.scale.replicas))
			}
		} else if l.pod.count != nil {
			pods = int(*l.pod.count)
		}
		counts[l.identity()] = max(counts[l.identity()], pods)
		certain, known = certain || l.certain && pods > 0 && pods != manyPods, known && pods != manyPods
	}
	total := 0
	for _, pods := range counts {
		total += pods
	}
	if certain {
		facts.Evictions = evictions(o.budget, total)
	}
	if known {
		facts.Pods = &total
	}
	return facts
}

// evictions does the disruption controller's arithmetic for healthy pods: both percentages round up, and a budget
// with neither bound allows nothing. It is nil for a budget that the API server rejects.
func evictions(budget *policyv1.PodDisruptionBudgetSpec, pods int) *int {
	bound := budget.MaxUnavailable
	switch {
	case bound != nil && budget.MinAvailable != nil:
		return nil
	case bound == nil && budget.MinAvailable == nil:
		return new(0)
	case bound == nil:
		bound = budget.MinAvailable
	}
	scaled, err := intstr.GetScaledValueFromIntOrPercent(bound, pods, true)
	switch {
	case err != nil || scaled < 0:
		return nil
	case bound == budget.MinAvailable:
		return new(max(pods-scaled, 0))
	default:
		return new(min(scaled, pods))
	}
}

// budgetManifest is a budget without the status that its Go type always writes.
type budgetManifest struct {
	APIVersion string                           `json:"apiVersion"`
	Kind       string                           `json:"kind"`
	Metadata   metav1.ObjectMeta                `json:"metadata"`
	Spec       policyv1.PodDisruptionBudgetSpec `json:"spec"`
}

// newBudget returns a budget for the workload alone, or nil if it could overlap or replace another.
func (o *Object) newBudget() *budgetManifest {
	selected := newSelection(o.scale.selector)
	own := o.scope.named[o.identity()]
	if own == nil || own.budgeted || o.repeated || selected.narrower || selected.selector.Empty() ||
		!selected.selector.Matches(o.pod.labels) || len(o.find("PodDisruptionBudget", o.id.Name)) > 0 {
		return nil
	}
	alone := !slices.ContainsFunc(o.visibleNamespaces(), func(namespace string) bool { return o.scope.vagueBudgets[namespace] })
	o.eachSelected(selected.selector, func(other *copies, match *Object) bool {
		alone = alone && match.id.Kind == o.id.Kind && match.id.Name == o.id.Name && !other.budgeted
		return alone
	})
	for _, kind := range [...]string{"Deployment", "StatefulSet", "Rollout"} {
		// A namesake would get a budget of the same name.
		alone = alone && (kind == o.id.Kind || len(o.find(kind, o.id.Name)) == 0)
	}
	if !alone {
		return nil
	}
	budget := workload.DisruptionBudget(o.id.Name, o.id.Namespace, o.scale.selector)
	return &budgetManifest{budget.APIVersion, budget.Kind, budget.ObjectMeta, budget.Spec}
}
