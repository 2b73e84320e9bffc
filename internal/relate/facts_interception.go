package relate

import (
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/core/unknown"
	"github.com/trellis/trellis/internal/validate/decode"
)

// interceptionFacts say that a webhook is asked about the creation of the pods that serve it.
type interceptionFacts struct {
	// Index is the webhook's place in the list.
	Index    int    `json:"index"`
	Workload string `json:"workload"`
}

func interceptionsOf(n *node, root *tree.Node) (found []interceptionFacts) {
	for i, written := range root.Get("webhooks").Items() {
		// A validating webhook has the same fields, but for one.
		var webhook admissionv1.MutatingWebhook
		if len(decode.Into(&written, &webhook)) > 0 || webhook.ClientConfig.Service == nil ||
			len(webhook.MatchConditions) > 0 || !slices.ContainsFunc(webhook.Rules, coversNewPods) {
			continue
		}
		if workload := n.interceptedServer(&webhook); workload != nil {
			found = append(found, interceptionFacts{Index: i, Workload: workload.String()})
		}
	}
	return found
}

func coversNewPods(rule admissionv1.RuleWithOperations) bool {
	return hasAnyOf(rule.Operations, admissionv1.Create, admissionv1.OperationAll) &&
		hasAnyOf(rule.APIGroups, "", "*") && hasAnyOf(rule.APIVersions, "v1", "*") &&
		hasAnyOf(rule.Resources, "pods", "*", "*/*", "pods/*") && orZero(rule.Scope) != admissionv1.ClusterScope
}

func hasAnyOf[T comparable](list []T, wanted ...T) bool {
	return slices.ContainsFunc(list, func(item T) bool { return slices.Contains(wanted, item) })
}

// interceptedServer returns a workload behind the webhook's Service if the webhook selects the pods of all of them.
func (n *node) interceptedServer(webhook *admissionv1.MutatingWebhook) (server *node) {
	called := webhook.ClientConfig.Service
	if !n.selectsNamespace(webhook.NamespaceSelector, called.Namespace) {
		return nil
	}
	pods := labels.Everything()
	if webhook.ObjectSelector != nil {
		pods = newPodSelector(webhook.ObjectSelector)
	}
	for _, service := range n.findIn(called.Namespace, "Service", called.Name) {
		for _, found := range orZero(service.selected).workloads {
			switch {
			case !found.near || !found.HasPod() || !found.pod.longRunning:
			case found.hasUnknownLabels() || !pods.Matches(&found.pod.labels):
				return nil
			case server == nil:
				server = found.node
			}
		}
	}
	return server
}

// selectsNamespace reports whether the selector is known to match. Of a Namespace that is not there, only the name is.
func (n *node) selectsNamespace(written *metav1.LabelSelector, name string) bool {
	if written == nil {
		return true
	}
	selector, err := metav1.LabelSelectorAsSelector(written)
	if err != nil || unknown.IsPlaceholder(name) {
		return false
	}
	known := labels.Set{}
	if found := n.nearest(n.graph.names.lookup("Namespace", "", name)); len(found) > 0 {
		known = labels.Merge(found[0].forPods.labels.toMap(), nil)
	} else if requirements, _ := selector.Requirements(); slices.ContainsFunc(requirements, testsMoreThanName) {
		return false
	}
	known[corev1.LabelMetadataName] = name
	return selector.Matches(known)
}

func testsMoreThanName(requirement labels.Requirement) bool {
	return requirement.Key() != corev1.LabelMetadataName
}
