package relate

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/trellis/trellis/defaulting/workload"
	"github.com/trellis/trellis/internal/core/tree"
)

type podFacts struct {
	Path               tree.Path          `json:"path"`
	Partial            bool               `json:"partial,omitempty"`
	LongRunning        bool               `json:"long_running,omitempty"`
	Enforce            string             `json:"enforce,omitempty"`
	Account            string             `json:"account"`
	AccountAutomount   *bool              `json:"account_automount,omitempty"`
	NetworkPolicies    []policyFacts      `json:"network_policies,omitempty"`
	Traffic            []trafficFacts     `json:"traffic,omitempty"`
	DefaultRequests    []string           `json:"default_requests,omitempty"`
	SingleWriterClaims []string           `json:"single_writer_claims,omitempty"`
	Collectable        []collectableFacts `json:"collectable,omitempty"`
	InvalidImages      []imageFacts       `json:"invalid_images,omitempty"`
	Unexpanded         []variableFacts    `json:"unexpanded,omitempty"`
}

type policyFacts struct {
	Name       string   `json:"name"`
	Labels     []string `json:"labels,omitempty"`
	OpenEgress bool     `json:"open_egress,omitempty"`
}

type trafficFacts struct {
	Service string             `json:"service"`
	Port    intstr.IntOrString `json:"port"`
}

type collectableFacts struct {
	Kind       string    `json:"kind"`
	Name       string    `json:"name"`
	Annotation string    `json:"annotation"`
	Path       tree.Path `json:"path"`
}

func podFactsOf(n *node, root *tree.Node) *podFacts {
	facts := &podFacts{
		Path:          n.traits.Pods.Template,
		Partial:       n.hasPartialPod(),
		LongRunning:   n.pod.longRunning,
		Enforce:       n.namespaceEnvironment().enforce,
		Account:       n.pod.account,
		InvalidImages: invalidImages(root.At(n.traits.Pods.Template).Get("spec")),
	}
	if facts.Partial {
		return facts
	}
	if accounts := n.find("ServiceAccount", n.pod.account); len(accounts) > 0 {
		facts.AccountAutomount = orZero(accounts[0].forPods).automount
	}
	facts.NetworkPolicies = n.networkPolicies()
	facts.Traffic = n.traffic()
	facts.DefaultRequests = n.defaultRequests()
	facts.SingleWriterClaims = n.singleWriterClaims()
	facts.Collectable = n.collectableReferences()
	facts.Unexpanded = n.unexpandedVariables(root)
	return facts
}

func (n *node) networkPolicies() []policyFacts {
	var policies []policyFacts
	for _, found := range n.distinct(orZero(n.selectedBy).networkPolicies) {
		policy := policyFacts{Name: found.name, OpenEgress: found.openEgress}
		requirements, _ := found.selector.Requirements()
		for i := range requirements {
			policy.Labels = append(policy.Labels, requirements[i].Key())
		}
		policies = append(policies, policy)
	}
	return policies
}

// traffic lists the ports on which Services reach the pods once they are ready.
func (n *node) traffic() []trafficFacts {
	var traffic []trafficFacts
	for _, found := range n.distinct(orZero(n.selectedBy).services) {
		if !found.near || found.service.ignoresReadiness {
			continue
		}
		for _, port := range found.service.targetPorts {
			traffic = append(traffic, trafficFacts{Service: found.name, Port: port})
		}
	}
	return traffic
}

func (n *node) defaultRequests() []string {
	var names []string
	for _, namespace := range n.visibleNamespaces() {
		for _, limitRange := range n.graph.limitRanges[namespace] {
			for _, name := range orZero(n.nearest(limitRange.nodes)[0].forPods).defaultRequests {
				if !slices.Contains(names, name) {
					names = append(names, name)
				}
			}
		}
	}
	return names
}

func (n *node) singleWriterClaims() []string {
	return n.claimsThat(func(claim *node) bool { return claim.singleWriter })
}

func (n *node) claimsThat(test func(claim *node) bool) []string {
	var claims []string
	for _, name := range n.pod.claims {
		if n.findsOnly("PersistentVolumeClaim", name, test) {
			claims = append(claims, name)
		}
	}
	return claims
}

// collectableReferences lists the first use of each ConfigMap and Secret that Gardener may collect.
func (n *node) collectableReferences() []collectableFacts {
	isCollectable := func(other *node) bool { return other.collectable && other.namespace == n.namespace }
	var references []collectableFacts
	seen := map[string]bool{}
	for _, used := range n.pod.references {
		if !n.findsOnly(used.kind, used.name, isCollectable) {
			continue
		}
		if key := workload.ReferenceKey(used.kind, used.name); !seen[key] {
			seen[key] = true
			path := append(n.traits.Pods.Template.Child("spec"), tree.ParsePath(used.path)...)
			references = append(references, collectableFacts{Kind: used.kind, Name: used.name, Annotation: key, Path: path})
		}
	}
	return references
}
