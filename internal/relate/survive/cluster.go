package survive

import (
	"math"
	"slices"
)

// cluster is the nodes on which a workload may run, with its pods so far. Nodes are numbered zone by zone.
// The first node and its zone are those that are lost or drained.
type cluster struct {
	Workload
	zones, perZone int
	onNode, inZone []int
	total          int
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
	c.onNode, c.inZone = make([]int, c.zones*c.perZone), make([]int, c.zones)
	c.foreign, c.least = make([][]int, len(w.Spreads)), make([]int, len(w.Spreads))
	c.measure()
	return c
}

// addOthers puts the pods of other workloads where they let the most pods into the first node and zone.
func (c *cluster) addOthers() {
	for i, spread := range c.Spreads {
		if rest := len(c.countsOf(spread.Domain)) - 1; spread.Others > 0 && rest > 0 {
			c.foreign[i] = make([]int, rest+1)
			for domain := range rest {
				c.foreign[i][domain+1] = (spread.Others + domain) / rest
			}
		}
	}
	c.measure()
}

func (c *cluster) countsOf(domain Domain) []int {
	if domain == Node {
		return c.onNode
	}
	return c.inZone
}

func (c *cluster) indexIn(domain Domain, node int) int {
	if domain == Node {
		return node
	}
	return node / c.perZone
}

// counted returns what a spread counts in one of its domains.
func (c *cluster) counted(spread, index int) int {
	count := c.countsOf(c.Spreads[spread].Domain)[index]
	if c.foreign[spread] != nil {
		count += c.foreign[spread][index]
	}
	return count
}

// measure follows the scheduler: with too few domains, or with one that stays empty, the least count is zero.
func (c *cluster) measure() {
	for i, spread := range c.Spreads {
		first, end := 0, len(c.countsOf(spread.Domain))
		if c.isCordoned && spread.HonoursTaints && (spread.Domain == Node || c.perZone == 1) {
			first = 1
		}
		c.least[i] = math.MaxInt32
		for index := first; index < end; index++ {
			c.least[i] = min(c.least[i], c.counted(i, index))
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
	if node == 0 && c.isCordoned {
		return false
	}
	for _, apart := range c.Apart {
		if apart.Domain == Anywhere && c.total > 0 ||
			apart.Domain != Anywhere && c.countsOf(apart.Domain)[c.indexIn(apart.Domain, node)] > 0 {
			return false
		}
	}
	for _, together := range c.Together {
		if c.countsOf(together.Domain)[c.indexIn(together.Domain, node)] < c.total {
			return false
		}
	}
	for i, spread := range c.Spreads {
		if c.counted(i, c.indexIn(spread.Domain, node))+1-c.least[i] > spread.MaxSkew {
			return false
		}
	}
	return true
}

func (c *cluster) add(node, pods int) {
	c.onNode[node] += pods
	c.inZone[node/c.perZone] += pods
	c.total += pods
	c.measure()
}

// emptiest returns the node with the fewest pods among some that fit, or -1. Of equal ones it takes that in the
// emptiest zone; with byZone, the zone comes first.
func (c *cluster) emptiest(from, to int, byZone bool) int {
	best := -1
	var bestLoad [2]int
	for node := from; node < to; node++ {
		load := [2]int{c.onNode[node], c.inZone[node/c.perZone]}
		if byZone {
			load[0], load[1] = load[1], load[0]
		}
		if (best < 0 || slices.Compare(load[:], bestLoad[:]) < 0) && c.fits(node) {
			best, bestLoad = node, load
		}
	}
	return best
}

// fill adds pods until there are so many, or no node is chosen.
func (c *cluster) fill(pods int, choose func() int) *cluster {
	for c.total < pods {
		node := choose()
		if node < 0 {
			break
		}
		c.add(node, 1)
	}
	return c
}

// evenly is the best placement.
func (w Workload) evenly(pods int) *cluster {
	c := newCluster(w)
	return c.fill(pods, func() int { return c.emptiest(0, len(c.onNode), true) })
}

// crowded is the placement with the most pods in the first domain. It puts each pod there if it can, and otherwise
// where that does most to make room there: a spread allows more only once its emptiest domain has more.
func (w Workload) crowded(domain Domain, pods int) *cluster {
	c := newCluster(w)
	c.addOthers()
	size := 1
	if domain == Zone {
		size = c.perZone
	}
	return c.fill(pods, func() int {
		if node := c.emptiest(0, min(size, len(c.onNode)), false); node >= 0 {
			return node
		}
		return c.emptiest(size, len(c.onNode), !c.isHeldBackByNodes(size))
	})
}

// isHeldBackByNodes reports whether a spread over nodes keeps a pod off each of the first ones.
func (c *cluster) isHeldBackByNodes(size int) bool {
	for i, spread := range c.Spreads {
		if spread.Domain == Node && len(c.onNode) > 0 && slices.Min(c.onNode[:size])+1-c.least[i] > spread.MaxSkew {
			return true
		}
	}
	return false
}

// drains reports whether the first node can be emptied when so many pods may be unavailable.
func (c *cluster) drains(allowed int) bool {
	c.isCordoned = true
	c.measure()
	end := len(c.onNode)
	if c.Sticks == Zone {
		end = c.perZone
	}
	for waiting := 0; c.onNode[0] > 0; {
		if waiting >= allowed {
			return false
		}
		c.add(0, -1)
		for waiting++; waiting > 0 && c.Sticks != Node; waiting-- {
			node := c.emptiest(0, end, true)
			if node < 0 {
				break
			}
			c.add(node, 1)
		}
	}
	return true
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
