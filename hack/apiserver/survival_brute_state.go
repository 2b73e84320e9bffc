package main

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// brute knows the scheduler's filters, and reads them straight from a setup's manifests.
type brute struct {
	*setup
	pod corev1.PodSpec
	// own is each pod's own claim, or nil.
	own *corev1.PersistentVolumeClaim
	// spreads are the hard ones that select the subject's pods.
	spreads []hardSpread
}

type hardSpread struct {
	corev1.TopologySpreadConstraint
	countsNeighbour bool
}

// nodeState is all that tells one node from another.
type nodeState struct {
	// old and current count the subject's pods of two revisions.
	old, current, neighbours int8
	// vacant counts the pods' own volumes that were made here, and whose pod is away.
	vacant                          int8
	isAllowed, isCordoned, hasClaim bool
}

type state struct {
	// nodes has room for those of the largest topology.
	nodes [9]nodeState
	// surplus counts the old pods that their ReplicaSet no longer wants, and has yet to delete.
	surplus int
	// awaitsTurn says that a StatefulSet makes no further pod until all those that have a volume run.
	awaitsTurn bool
}

func old(n nodeState) int8        { return n.old }
func current(n nodeState) int8    { return n.current }
func both(n nodeState) int8       { return n.old + n.current }
func neighbours(n nodeState) int8 { return n.neighbours }
func vacant(n nodeState) int8     { return n.vacant }

func countIn(nodes []nodeState, pods func(nodeState) int8) (total int) {
	for _, n := range nodes {
		total += int(pods(n))
	}
	return total
}

func (s state) count(pods func(nodeState) int8) int {
	return countIn(s.nodes[:], pods)
}

func (s state) with(node int, change func(*nodeState)) state {
	change(&s.nodes[node])
	return s
}

func newBrute(c *setup) *brute {
	b := &brute{setup: c, pod: c.template().Spec}
	if c.StatefulSet != nil && len(c.StatefulSet.Spec.VolumeClaimTemplates) > 0 {
		b.own = &c.StatefulSet.Spec.VolumeClaimTemplates[0]
	}
	for _, spread := range b.pod.TopologySpreadConstraints {
		if spread.WhenUnsatisfiable == corev1.DoNotSchedule && selects(spread.LabelSelector, c.template().Labels) {
			b.spreads = append(b.spreads, hardSpread{spread, c.selectsNeighbour(spread.LabelSelector)})
		}
	}
	return b
}

func (b *brute) empty() (s state) {
	for node := range b.nodes() {
		nodeLabels := b.labelsOf(node)
		nodeLabels[poolLabel] = b.pod.NodeSelector[poolLabel]
		s.nodes[node].isAllowed = selects(&metav1.LabelSelector{MatchLabels: b.pod.NodeSelector}, nodeLabels)
		if affinity := b.pod.Affinity.NodeAffinity; affinity != nil && s.nodes[node].isAllowed {
			terms := affinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms
			s.nodes[node].isAllowed = slices.ContainsFunc(terms, func(term corev1.NodeSelectorTerm) bool {
				r := term.MatchExpressions[0]
				return slices.Contains(r.Values, nodeLabels[r.Key]) == (r.Operator == corev1.NodeSelectorOpIn)
			})
		}
	}
	return s
}

func compareNodes(a, b nodeState) int {
	if order := cmp.Or(a.old-b.old, a.current-b.current, a.neighbours-b.neighbours, a.vacant-b.vacant); order != 0 {
		return int(order)
	}
	flags := func(n nodeState) (bits int) {
		for i, isSet := range []bool{n.isAllowed, n.isCordoned, n.hasClaim} {
			if isSet {
				bits |= 1 << i
			}
		}
		return bits
	}
	return flags(a) - flags(b)
}

// canonical sorts the nodes of each zone, and the zones, since their names make no difference.
func (b *brute) canonical(s state) state {
	nodes := s.nodes
	zones := make([][]nodeState, 0, len(nodes))
	for zone := range slices.Chunk(nodes[:b.nodes()], b.NodesPerZone) {
		slices.SortFunc(zone, compareNodes)
		zones = append(zones, zone)
	}
	slices.SortFunc(zones, func(a, b []nodeState) int { return slices.CompareFunc(a, b, compareNodes) })
	for i, zone := range zones {
		copy(s.nodes[i*b.NodesPerZone:], zone)
	}
	return s
}

func (b *brute) pods(s state) (counts []int) {
	for _, n := range s.nodes[:b.nodes()] {
		counts = append(counts, int(both(n)))
	}
	return counts
}

func (b *brute) isAmong(placement []int, states []state) bool {
	wanted := b.empty()
	for node, pods := range placement {
		wanted.nodes[node].current = int8(pods)
	}
	wanted = b.canonical(wanted)
	return slices.ContainsFunc(states, func(s state) bool {
		for node, n := range s.nodes {
			s.nodes[node] = nodeState{current: both(n), isAllowed: n.isAllowed}
		}
		return b.canonical(s).nodes == wanted.nodes
	})
}

// around returns the first and the last but one of the nodes that have a node's value for a topology key.
func (b *brute) around(node int, key string) (from, to int) {
	if key == corev1.LabelHostname {
		return node, node + 1
	}
	from = node - node%b.NodesPerZone
	return from, from + b.NodesPerZone
}

func tieOf(claim *corev1.PersistentVolumeClaim) string {
	if *claim.Spec.StorageClassName == localClass {
		return corev1.LabelHostname
	}
	return corev1.LabelTopologyZone
}

// remove takes a pod off a node, and leaves its volume there.
func (b *brute) remove(s state, node int, take func(*nodeState)) state {
	if b.own != nil {
		s.nodes[node].vacant++
	}
	return s.with(node, take)
}

// placements returns each state in which one more pod of the current revision runs.
func (b *brute) placements(s state) (next []state) {
	for node := range b.nodes() {
		if !b.admits(s, node) {
			continue
		}
		placed := s.with(node, func(n *nodeState) {
			n.current++
			n.hasClaim = b.Claim != nil
		})
		// Some pod has no volume yet.
		if s.count(vacant) == 0 || s.count(both)+s.count(vacant) < b.replicas() && !s.awaitsTurn {
			first := placed
			first.awaitsTurn = b.isOrdered() && s.count(vacant) > 0
			next = append(next, first)
		}
		if b.own == nil {
			continue
		}
		placed.awaitsTurn = s.awaitsTurn && s.count(vacant) > 1
		for home, end := b.around(node, tieOf(b.own)); home < end; home++ {
			if s.nodes[home].vacant > 0 {
				next = append(next, placed.with(home, func(n *nodeState) { n.vacant-- }))
			}
		}
	}
	return next
}

func (b *brute) admits(s state, node int) bool {
	near := func(key string) []nodeState {
		from, to := b.around(node, key)
		return s.nodes[from:to]
	}
	fits := s.nodes[node].isAllowed && !s.nodes[node].isCordoned &&
		(b.pod.Containers[0].Ports == nil || both(s.nodes[node]) == 0)
	for _, term := range b.pod.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution {
		fits = fits && countIn(near(term.TopologyKey), revisions(term.MatchLabelKeys)) == 0
	}
	for _, term := range b.pod.Affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution {
		matching := revisions(term.MatchLabelKeys)
		if b.selectsNeighbour(term.LabelSelector) {
			matching = neighbours
		}
		fits = fits && (s.count(matching) == 0 || countIn(near(term.TopologyKey), matching) > 0)
	}
	if hasClaim := func(n nodeState) bool { return n.hasClaim }; b.Claim != nil {
		fits = fits && (b.Claim.Spec.AccessModes[0] != corev1.ReadWriteOncePod || s.count(both) == 0) &&
			(!slices.ContainsFunc(s.nodes[:], hasClaim) || slices.ContainsFunc(near(tieOf(b.Claim)), hasClaim))
	}
	for _, spread := range b.spreads {
		fits = fits && b.keepsSkew(s, node, spread)
	}
	return fits
}

// revisions takes generated matchLabelKeys, which can only name the revision's label.
func revisions(matchLabelKeys []string) func(nodeState) int8 {
	if len(matchLabelKeys) > 0 {
		return current
	}
	return both
}

func (b *brute) keepsSkew(s state, node int, spread hardSpread) bool {
	is := func(policy *corev1.NodeInclusionPolicy, value corev1.NodeInclusionPolicy) bool {
		return policy != nil && *policy == value
	}
	var counts [len(s.nodes)]int
	domains := make([]int, 0, len(counts))
	for other, n := range s.nodes[:b.nodes()] {
		if !n.isAllowed && !is(spread.NodeAffinityPolicy, corev1.NodeInclusionPolicyIgnore) ||
			n.isCordoned && is(spread.NodeTaintsPolicy, corev1.NodeInclusionPolicyHonor) {
			continue
		}
		domain, _ := b.around(other, spread.TopologyKey)
		domains = append(domains, domain)
		counts[domain] += int(revisions(spread.MatchLabelKeys)(n))
		if spread.countsNeighbour {
			counts[domain] += int(n.neighbours)
		}
	}
	domain, _ := b.around(node, spread.TopologyKey)
	least := counts[domain]
	for _, other := range domains {
		least = min(least, counts[other])
	}
	if spread.MinDomains != nil && len(slices.Compact(domains)) < int(*spread.MinDomains) {
		least = 0
	}
	return counts[domain]+1-least <= int(spread.MaxSkew)
}
