package survive

import (
	"iter"
	"slices"
	"sort"
)

// A jam is a placement in which two spreads together refuse every node. One node lags behind, and the spread over nodes
// sends the next pod there. Its zone is ahead, so the spread over zones keeps the pod out.

const (
	// mostLevels is how many counts are tried for the node that lags. The highest are the most even, and the likeliest.
	mostLevels = 2
	// mostMoved is how many pods a drain may have moved before it runs into a jam.
	mostMoved = 2
)

// MayJam reports whether it has two spreads that can refuse every node, which takes longer to judge.
func (w Workload) MayJam() bool {
	return w.spreadOver(Zone) != nil && w.spreadOver(Node) != nil && len(w.Apart)+len(w.Together) == 0 &&
		w.Sticks == Anywhere && w.allowedZones() > 1 && w.NodesPerZone > 1 && w.NamedNodes == 0
}

// jamsDrain returns a placement from which a drain of the first node runs into a jam, or nil, and the node that lags.
func (w Workload) jamsDrain(evictions int) (start *cluster, lagging int) {
	if !w.MayJam() {
		return nil, 0
	}
	size := w.Replicas - evictions
	// It is in another zone, beside the drained node, or that node itself.
	for _, lagging := range []int{w.allowedZones()*w.NodesPerZone - 1, 1, 0} {
		for c := range w.jams(lagging, evictions, size, size) {
			if start := c.beforeDrain(evictions); start != nil {
				return start, lagging
			}
		}
	}
	return nil, 0
}

// jamsRollout reports whether a rollout can run into a jam of so few pods that no old one may stop.
func (w Workload) jamsRollout() bool {
	unavailable, _ := w.Update.Bounds(w.Replicas)
	// If none may stop, it is enough that the rollout before has ended in one, and both spreads count the old pods.
	if !w.MayJam() || w.Update.Kept > 0 || unavailable == 0 && !w.acrossRevisions().MayJam() {
		return false
	}
	for c := range w.jams(0, 0, w.Replicas-unavailable, w.Replicas-min(unavailable, 1)) {
		if c.isReachable() {
			return true
		}
	}
	return false
}

// jams yields some of a size within bounds. If pods have been evicted, the first node is cordoned and still has one.
func (w Workload) jams(lagging, evicted, least, most int) iter.Seq[*cluster] {
	smallest := func(level int) *cluster { return w.smallestJam(lagging, level, most, evicted > 0) }
	return func(yield func(*cluster) bool) {
		mean := w.Replicas / (w.allowedZones() * w.NodesPerZone)
		levels := sort.Search(mean+1, func(level int) bool { return smallest(level) == nil })
		for level := levels - 1; level >= max(levels-mostLevels, 0); level-- {
			for _, byZone := range []bool{false, true} {
				c := smallest(level)
				if c == nil {
					break
				}
				isGrown := c.total < least
				c.fill(least, func() int { return c.nodeThatKeepsJam(lagging, evicted, byZone) })
				if c.total >= least && !yield(c) {
					return
				}
				if !isGrown {
					break
				}
			}
		}
	}
}

// smallestJam has so many pods on the node that lags. It is nil if it would need more than some number in all.
func (w Workload) smallestJam(lagging, level, most int, isCordoned bool) *cluster {
	c := newCluster(w)
	c.isCordoned = isCordoned
	c.add(&c.pods, lagging, level)
	if isCordoned && w.spreadOver(Node).HonoursTaints {
		c.add(&c.pods, 0, 1-c.onNode[0])
	} else if isCordoned {
		c.add(&c.pods, 0, max(level, 1)-c.onNode[0])
	}
	for c.total <= most {
		node := c.emptiest(0, lagging, false)
		if node < 0 {
			node = c.emptiest(lagging+1, len(c.onNode), false)
		}
		if node < 0 && !c.fits(lagging) {
			return c
		}
		if node < 0 {
			node = c.emptiestIn(c.indexIn(Zone, lagging), lagging, 0)
		}
		c.add(&c.pods, node, 1)
	}
	return nil
}

// emptiestIn returns a node of a zone other than the one that lags. The first node counts with its evicted pods.
func (c *cluster) emptiestIn(zone, lagging, evicted int) int {
	return c.leastLoaded(zone*c.perZone, (zone+1)*c.perZone, func(node int) bool { return node != lagging },
		func(node int) [2]int { return c.loadBeforeDrain(node, evicted) })
}

// loadBeforeDrain returns the pods on a node and in its zone.
func (c *cluster) loadBeforeDrain(node, evicted int) [2]int {
	load := [2]int{c.onNode[node], c.near(node, Zone, true)}
	if node == 0 {
		load[0] += evicted
	}
	if node < c.perZone {
		load[1] += evicted
	}
	return load
}

// nodeThatKeepsJam returns the emptiest that does.
func (c *cluster) nodeThatKeepsJam(lagging, evicted int, byZone bool) int {
	candidates := []int{0}
	for zone := range c.zones {
		candidates = append(candidates, c.emptiestIn(zone, lagging, evicted))
	}
	keepsJam := func(node int) bool {
		if node == lagging || !slices.Contains(candidates, node) {
			return false
		}
		c.add(&c.pods, node, 1)
		defer c.add(&c.pods, node, -1)
		return c.anywhere() < 0
	}
	return c.leastLoaded(0, len(c.onNode), keepsJam, func(node int) [2]int {
		load := c.loadBeforeDrain(node, evicted)
		if byZone {
			slices.Reverse(load[:])
		}
		return load
	})
}

// beforeDrain plays a drain backwards until it finds a placement that can come about, or else returns nil.
func (c *cluster) beforeDrain(evicted int) *cluster {
	for range mostMoved + 1 {
		start := c.copy()
		if start.add(&start.pods, 0, evicted); start.isReachable() {
			return start
		}
		node := c.fullest(func(node int) bool { return node > 0 && c.mayBeLast(node, anySpread) })
		if node < 0 {
			break
		}
		c.add(&c.pods, node, -1)
		c.add(&c.pods, 0, 1)
	}
	return nil
}
