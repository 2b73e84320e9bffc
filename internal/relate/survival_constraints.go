package relate

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/relate/survive"
)

// domainOf returns Anywhere for a key of which the topology knows nothing.
func domainOf(key string) survive.Domain {
	switch key {
	case corev1.LabelHostname, metav1.ObjectNameField:
		return survive.Node
	case corev1.LabelTopologyZone, corev1.LabelFailureDomainBetaZone:
		return survive.Zone
	default:
		return survive.Anywhere
	}
}

// nodeTerms returns the alternatives of which a node must match one, each with the node selector.
func nodeTerms(pod *corev1.PodSpec) (terms [][]corev1.NodeSelectorRequirement) {
	var common []corev1.NodeSelectorRequirement
	require := func(key, value string) {
		common = append(common, corev1.NodeSelectorRequirement{
			Key: key, Operator: corev1.NodeSelectorOpIn, Values: []string{value},
		})
	}
	for _, key := range slices.Sorted(maps.Keys(pod.NodeSelector)) {
		require(key, pod.NodeSelector[key])
	}
	if pod.NodeName != "" {
		require(corev1.LabelHostname, pod.NodeName)
	}
	required := orZero(orZero(orZero(pod.Affinity).NodeAffinity).RequiredDuringSchedulingIgnoredDuringExecution)
	for _, term := range required.NodeSelectorTerms {
		terms = append(terms, slices.Concat(common, term.MatchExpressions, term.MatchFields))
	}
	if terms == nil {
		terms = append(terms, common)
	}
	return terms
}

func zonesNamedIn(pod *corev1.PodSpec) (zones []string) {
	for _, requirement := range slices.Concat(nodeTerms(pod)...) {
		if domainOf(requirement.Key) == survive.Zone {
			zones = append(zones, requirement.Values...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(zones)))
}

// allows reports whether the requirements on a domain let a pod run in one of this name.
func allows(term []corev1.NodeSelectorRequirement, domain survive.Domain, name string) bool {
	return !slices.ContainsFunc(term, func(r corev1.NodeSelectorRequirement) bool {
		isListed := slices.Contains(r.Values, name)
		return domainOf(r.Key) == domain && (r.Operator == corev1.NodeSelectorOpDoesNotExist ||
			r.Operator == corev1.NodeSelectorOpIn && !isListed || r.Operator == corev1.NodeSelectorOpNotIn && isListed)
	})
}

// namedNodes counts the nodes to which every term keeps a pod by name, and is zero if one of them does not.
func namedNodes(terms [][]corev1.NodeSelectorRequirement) int {
	names := map[string]bool{}
	for _, term := range terms {
		at := slices.IndexFunc(term, func(r corev1.NodeSelectorRequirement) bool {
			return domainOf(r.Key) == survive.Node && r.Operator == corev1.NodeSelectorOpIn
		})
		if at < 0 {
			return 0
		}
		for _, name := range term[at].Values {
			if allows(term, survive.Node, name) {
				names[name] = true
			}
		}
	}
	return len(names)
}

// placed returns the workload with all that decides where its pods may run. The function counts the other workloads'
// pods that a selector matches.
func (n *node) placed(
	pod *corev1.PodSpec, topology result.Topology, otherPods func(*metav1.LabelSelector) int,
) survive.Workload {
	terms := nodeTerms(pod)
	w := survive.Workload{
		Replicas: int(n.replicaBounds().floor), NodesPerZone: topology.NodesPerZone, NamedNodes: namedNodes(terms),
	}
	for _, zone := range topology.Zones {
		w.Zones = append(w.Zones, slices.ContainsFunc(terms, func(term []corev1.NodeSelectorRequirement) bool {
			return allows(term, survive.Zone, zone)
		}))
	}
	for _, written := range pod.TopologySpreadConstraints {
		domain := domainOf(written.TopologyKey)
		// A spread that is invalid, or counts other pods than these, holds nothing apart.
		if written.WhenUnsatisfiable != corev1.DoNotSchedule || domain == survive.Anywhere || written.MaxSkew < 1 ||
			!n.ownPodsMatch(written.LabelSelector) {
			continue
		}
		spread := survive.Spread{
			Domain: domain, MaxSkew: int(written.MaxSkew), MinDomains: int(orZero(written.MinDomains)),
			IgnoresAffinity: orZero(written.NodeAffinityPolicy) == corev1.NodeInclusionPolicyIgnore,
			HonoursTaints:   orZero(written.NodeTaintsPolicy) == corev1.NodeInclusionPolicyHonor,
			PerRevision:     n.tellsRevisions(written.MatchLabelKeys),
		}
		// The hash of a Deployment's template also tells it from other workloads.
		if !spread.PerRevision {
			spread.Others = otherPods(n.narrowedBy(written.LabelSelector, written.MatchLabelKeys))
		}
		w.Spreads = append(w.Spreads, spread)
	}
	n.placeAffinities(&w, orZero(pod.Affinity), otherPods)
	if n.pod.holdsHostPort {
		w.Apart = append(w.Apart, survive.Constraint{
			Domain: survive.Node, Cause: "its host port", Remedy: "use a Service and a spread in place of the host port",
		})
	}
	n.placeSharedVolumes(&w)
	return w
}

func (n *node) placeAffinities(
	w *survive.Workload, affinity corev1.Affinity, otherPods func(*metav1.LabelSelector) int,
) {
	for _, term := range orZero(affinity.PodAntiAffinity).RequiredDuringSchedulingIgnoredDuringExecution {
		if domain := domainOf(term.TopologyKey); domain != survive.Anywhere && n.isOwnTerm(term) {
			w.Apart = append(w.Apart, survive.Constraint{
				Domain: domain, Cause: "required anti-affinity", PerRevision: n.tellsRevisions(term.MatchLabelKeys),
				Remedy: fmt.Sprintf("use a spread with maxSkew 1 in place of the anti-affinity on %s", term.TopologyKey),
			})
		}
	}
	for _, term := range orZero(affinity.PodAffinity).RequiredDuringSchedulingIgnoredDuringExecution {
		domain := domainOf(term.TopologyKey)
		others := otherPods(term.LabelSelector)
		tie := survive.Constraint{
			Domain: domain, Cause: "required affinity", Remedy: "make its pod affinity a preferred one",
			PerRevision: n.tellsRevisions(term.MatchLabelKeys),
		}
		switch {
		case domain == survive.Anywhere:
		case others == 0 && n.isOwnTerm(term):
			w.Together = append(w.Together, tie)
		case others == 1:
			tie.Cause, tie.FollowsOther, tie.PerRevision = "required affinity to a single pod", true, false
			w.Together = append(w.Together, tie)
		}
	}
}

// tellsRevisions reports whether the keys have the label that the workload's controller gives each revision.
func (n *node) tellsRevisions(keys []string) bool {
	if n.lendsTemplate() {
		n = n.scaledBy
	}
	return slices.Contains(keys, n.traits.Pods.Update.RevisionLabel)
}

// narrowedBy adds the pod's own values for some keys to a selector.
func (s *Summary) narrowedBy(selector *metav1.LabelSelector, keys []string) *metav1.LabelSelector {
	narrowed := selector.DeepCopy()
	for _, key := range keys {
		if value, isSet := s.pod.labels.Lookup(key); isSet {
			narrowed = metav1.AddLabelToSelector(narrowed, key, value)
		}
	}
	return narrowed
}
