package validation

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/validation"
	"github.com/trellis/trellis/apis/resourcemanager"
)

func networkPolicy(r *component.Report, path *field.Path, c resourcemanager.NetworkPolicyControllerConfig) {
	if !runs(r, path, c.Switch, c.ConcurrentSyncs, c.NamespaceSelectors, c.IngressControllerSelector) {
		return
	}
	shared.Workers(r, path, c.ConcurrentSyncs)
	namespaceSelectors(r, path.Child("namespaceSelectors"), c.NamespaceSelectors)
	if c.IngressControllerSelector == nil {
		return
	}
	pods, podsPath := c.IngressControllerSelector.PodSelector, path.Child("ingressControllerSelector", "podSelector")
	if selectsAll(pods) {
		r.Add(component.Suspicious, podsPath, field.OmitValueType{},
			"is missing or empty, so every pod of the namespace counts as the ingress controller")
	}
	for _, fault := range shared.SelectorFaults(podsPath, &pods) {
		shared.AddSelectorFault(r, component.Harmful, fault, "the API server refuses the policies for Ingresses")
	}
}

func namespaceSelectors(r *component.Report, path *field.Path, selectors []metav1.LabelSelector) {
	var faults field.ErrorList
	for i := range selectors {
		faults = append(faults, shared.SelectorFaults(path.Index(i), &selectors[i])...)
	}
	for _, fault := range faults {
		shared.AddSelectorFault(r, component.Harmful, fault, "the process exits")
	}
	// The list that Gardener generates covers all that Gardener needs, and is known by its selector for Shoots.
	isComplete := slices.ContainsFunc(selectors, func(selector metav1.LabelSelector) bool {
		return selectsAll(selector) || selector.MatchLabels["gardener.cloud/role"] == "shoot"
	})
	if len(selectors) > 0 && len(faults) == 0 && !isComplete {
		r.Add(component.Noteworthy, path, field.OmitValueType{},
			"is not empty, so the generated NetworkPolicies of Services in all other namespaces are deleted")
	}
}

func selectsAll(selector metav1.LabelSelector) bool {
	return len(selector.MatchLabels)+len(selector.MatchExpressions) == 0
}
