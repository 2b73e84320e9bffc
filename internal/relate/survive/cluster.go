package survive

import (
	"math"
	"slices"
)

// pods are those of one revision.
type pods struct {
	onNode, inZone []int
	total          int
}

func (p *pods) countsOf(domain Domain) []int {
	if domain == Node {
		return p.onNode
	}
	return p.inZone
}

// cluster is the nodes on which a workload may run, with its pods so far. Nodes are numbered zone by zone.
// The first node and its zone are those that are lost or drained.
type cluster struct {
	Workload
	zones, perZone int
	pods
	// old are the pods that a rollout has yet to replace.
	old pods
	// foreign has, for each spread, the other workloads' pods in each of its domains.
	foreign [][]int
	// isCordoned is for the first node.
	isCordoned bool
	// least has, for each spread, the count against which it measures the skew.
	least []int
}

func newCluster(w Workload) *cluster {
	c := &cluster{Workload: w, zones: w.allowedZones(), perZone: w.NodesPerZone}
	if w.NamedNodes > 0 {
		// Nothing says where they are, so they may all be in one zone.
		c.zones, c.perZone = min(c.zones, 1), w.NamedNodes
	}
	c.foreign, c.least = make([][]int, len(w.Spreads)), make([]int, len(w.Spreads))
	c.pods, c.old = c.noPods(), c.noPods()
	c.measure()
	return c
}

func (c *cluster) noPods() pods {
	return pods{onNode: make([]int, c.zones*c.perZone), inZone: make([]int, c.zones)}
}

// nodesIn is the size of a domain.
func (c *cluster) nodesIn(domain Domain) int {
	return [...]int{len(c.onNode), c.perZone, 1}[domain]
}

func (c *cluster) indexIn(domain Domain, node int) int {
	return node / c.nodesIn(domain)
}

// near counts the pods in the domain of a node, of both revisions unless it is told otherwise.
func (c *cluster) near(node int, domain Domain, perRevision bool) (count int) {
	in := func(p *pods) int {
		if domain == Anywhere {
			return p.total
		}
		return p.countsOf(domain)[c.indexIn(domain, node)]
	}
	if perRevision {
		return in(&c.pods)
	}
	return in(&c.pods) + in(&c.old)
}

// counted returns what a spread counts in the domain of a node.
func (c *cluster) counted(i, node int) int {
	spread := &c.Spreads[i]
	index := c.indexIn(spread.Domain, node)
	count := c.near(node, spread.Domain, spread.PerRevision)
	if c.foreign[i] != nil {
		count += c.foreign[i][index]
	}
	if index == 0 && c.isCordoned && spread.HonoursTaints {
		count -= c.onNode[0]
	}
	return count
}

// measure follows the scheduler: with too few domains, or with one that stays empty, the least count is zero.
func (c *cluster) measure() {
	for i, spread := range c.Spreads {
		first, end, size := 0, len(c.countsOf(spread.Domain)), c.nodesIn(spread.Domain)
		if c.isCordoned && spread.HonoursTaints && size == 1 {
			first = 1
		}
		c.least[i] = math.MaxInt32
		for index := first; index < end; index++ {
			c.least[i] = min(c.least[i], c.counted(i, index*size))
		}
		if end-first < spread.MinDomains || c.hasEmptyDomain(spread) {
			c.least[i] = 0
		}
	}
}

func (c *cluster) hasEmptyDomain(spread Spread) bool {
	return spread.IgnoresAffinity &&
		(c.zones < len(c.Zones) || spread.Domain == Node && len(c.onNode) < len(c.Zones)*c.NodesPerZone)
}

// fits reports whether one more pod can run on a node.
func (c *cluster) fits(node int) bool {
	for i := range c.Spreads {
		if c.isTooSkewed(i, node) {
			return false
		}
	}
	return (node > 0 || !c.isCordoned) && c.allows(node)
}

// allows is fits for the constraints that are no spreads.
func (c *cluster) allows(node int) bool {
	for _, apart := range c.Apart {
		if c.near(node, apart.Domain, apart.PerRevision) > 0 {
			return false
		}
	}
	for _, together := range c.Together {
		if c.near(node, together.Domain, together.PerRevision) == 0 && c.near(node, Anywhere, together.PerRevision) > 0 {
			return false
		}
	}
	return true
}

// isTooSkewed reports whether a spread keeps one more pod off a node.
func (c *cluster) isTooSkewed(spread, node int) bool {
	return c.counted(spread, node)+1-c.least[spread] > c.Spreads[spread].MaxSkew
}

func (c *cluster) add(to *pods, node, count int) {
	to.onNode[node] += count
	to.inZone[node/c.perZone] += count
	to.total += count
	c.measure()
}

// load returns the pods in a node's domain, as a spread over such domains counts them if there is one.
func (c *cluster) load(domain Domain, node int) int {
	for i := range c.Spreads {
		if c.Spreads[i].Domain == domain {
			return c.counted(i, node)
		}
	}
	return c.near(node, domain, true)
}

// emptiest returns the node with the fewest pods among some that fit, or -1. Of equal ones it takes that in the
// emptiest zone; with byZone, the zone comes first.
func (c *cluster) emptiest(from, to int, byZone bool) int {
	return c.leastLoaded(from, to, c.fits, func(node int) [2]int {
		if byZone {
			return [2]int{c.load(Zone, node), c.load(Node, node)}
		}
		return [2]int{c.load(Node, node), c.load(Zone, node)}
	})
}

func (c *cluster) leastLoaded(from, to int, isFit func(node int) bool, loadOf func(node int) [2]int) int {
	best := -1
	var bestLoad [2]int
	for node := from; node < min(to, len(c.onNode)); node++ {
		if load := loadOf(node); (best < 0 || slices.Compare(load[:], bestLoad[:]) < 0) && isFit(node) {
			best, bestLoad = node, load
		}
	}
	return best
}

// fill adds pods until there are so many, or no node is chosen.
func (c *cluster) fill(count int, choose func() int) *cluster {
	for c.total < count {
		node := choose()
		if node < 0 {
			break
		}
		c.add(&c.pods, node, 1)
	}
	return c
}

func (c *cluster) anywhere() int {
	return c.emptiest(0, len(c.onNode), true)
}

// evenly is the best placement.
func (w Workload) evenly(count int) *cluster {
	c := newCluster(w)
	return c.fill(count, c.anywhere)
}

// placement returns the pods on each node of each zone of the whole cluster.
func (c *cluster) placement() [][]int {
	all := make([][]int, len(c.Zones))
	rest := c.onNode
	for zone, isAllowed := range c.Zones {
		all[zone] = make([]int, c.NodesPerZone)
		if isAllowed && len(rest) > 0 {
			all[zone] = append(slices.Clone(rest[:c.perZone]), all[zone][min(c.perZone, c.NodesPerZone):]...)
			rest = rest[c.perZone:]
		}
	}
	return all
}
