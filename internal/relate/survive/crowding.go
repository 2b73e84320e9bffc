package survive

import "slices"

// crowded is the placement with the most pods in the first domain.
func (w Workload) crowded(domain Domain, count int) *cluster {
	worst := newCluster(w).crowd(domain, count)
	consider := func(start *cluster) {
		if other := start.crowd(domain, count); other.countsOf(domain)[0] > worst.countsOf(domain)[0] {
			worst = other
		}
	}
	countsOldPods := func(s Spread) bool { return s.Domain == Node && !s.PerRevision }
	if worst.perZone <= 1 || !w.overlapsRevisions(count) || !slices.ContainsFunc(w.Spreads, countsOldPods) {
		return worst
	}
	consider(newCluster(w).crowdNodeByNode(domain))
	// Where each revision keeps together, the old one may fill a zone that the new one leaves empty.
	if surge, late := w.overlap(); len(w.Together) > 0 && worst.zones > 1 && surge+late > 0 {
		apart := newCluster(w)
		apart.add(&apart.old, len(apart.onNode)-1, 1)
		consider(apart)
	}
	return worst
}

// overlapsRevisions reports whether a rollout can finish in which old pods run while new ones choose their nodes.
func (w Workload) overlapsRevisions(running int) bool {
	return running == w.Replicas && w.Update.Bounds != nil && !w.Update.IsRecreate && w.Sticks == Anywhere
}

// crowd puts each pod into the first domain if it can, and otherwise where that does most to make room there: a spread
// allows more only once its emptiest domain has more.
//
// A spread that does not tell revisions apart also counts the old pods of a rollout, so those can make the room, and
// then go.
func (c *cluster) crowd(domain Domain, count int) *cluster {
	size, nodes := c.nodesIn(domain), len(c.onNode)
	c.addOthers(size)
	spare := 0
	if len(c.Spreads) > 0 && c.overlapsRevisions(count) {
		surge, late := c.overlap()
		spare = surge + late
	}
	c.fill(count, func() int {
		for {
			if node := c.emptiest(0, size, false); node >= 0 {
				return node
			}
			byZone := !c.isHeldBack(0, size, isOverNodes)
			if c.old.total == spare || !c.mayGainByOldPods(0, size) {
				return c.emptiest(size, nodes, byZone)
			}
			node := c.nodeForOldPod(size, byZone)
			if node < 0 {
				return -1
			}
			c.add(&c.old, node, 1)
		}
	})
	c.foreign = make([][]int, len(c.Spreads))
	c.dropOldPods()
	return c.fill(count, c.anywhere)
}

// crowdNodeByNode fills one node of the first domain after another. Early in a rollout there are many old pods, which
// let the first nodes take more than their share.
func (c *cluster) crowdNodeByNode(domain Domain) *cluster {
	surge, late := c.overlap()
	size, most := c.nodesIn(domain), c.Replicas+surge+late
	c.addOthers(size)
	for node := range size {
		for c.total < c.Replicas && c.total+c.old.total < most {
			if c.fits(node) {
				c.add(&c.pods, node, 1)
			} else if !c.makeRoomOn(node) {
				break
			}
		}
		c.dropOldPods()
	}
	return c
}

// makeRoomOn adds a pod beyond a node of the first zone: an old one if that helps, else a new one in another zone.
func (c *cluster) makeRoomOn(node int) bool {
	if c.mayGainByOldPods(node, node+1) {
		other := c.nodeForOldPod(node+1, !c.isHeldBack(node, node+1, isOverNodes))
		if other >= 0 {
			c.add(&c.old, other, 1)
		}
		return other >= 0
	}
	if !c.isHeldBack(node, node+1, func(s Spread) bool { return s.Domain == Zone }) {
		return false
	}
	// Where there is an old pod, the new one takes its place.
	other := c.leastLoaded(c.perZone, len(c.onNode), c.fits, func(other int) [2]int {
		return [2]int{c.load(Zone, other), c.onNode[other] - c.old.onNode[other]}
	})
	if other >= 0 {
		c.add(&c.old, other, -min(c.old.onNode[other], 1))
		c.add(&c.pods, other, 1)
	}
	return other >= 0
}

func isOverNodes(s Spread) bool {
	return s.Domain == Node
}

func (c *cluster) dropOldPods() {
	c.old = c.noPods()
	c.measure()
}

// addOthers puts the pods of other workloads where they let the most pods onto so many first nodes.
func (c *cluster) addOthers(size int) {
	for i, spread := range c.Spreads {
		domains, first := len(c.countsOf(spread.Domain)), c.indexIn(spread.Domain, size-1)+1
		if spread.Others > 0 && domains > first {
			c.foreign[i] = make([]int, domains)
			for index := range domains - first {
				c.foreign[i][first+index] = (spread.Others + index) / (domains - first)
			}
		}
	}
	c.measure()
}

// isHeldBack reports whether some such spread keeps a pod off each node of a range.
func (c *cluster) isHeldBack(from, to int, isSuch func(Spread) bool) bool {
	for i, spread := range c.Spreads {
		isHeld := isSuch(spread)
		for node := from; isHeld && node < to; node++ {
			isHeld = c.isTooSkewed(i, node)
		}
		if isHeld {
			return true
		}
	}
	return false
}

// mayGainByOldPods reports whether only spreads that count them keep a pod off a range of nodes.
func (c *cluster) mayGainByOldPods(from, to int) bool {
	return c.isHeldBack(from, to, func(s Spread) bool { return !s.PerRevision }) &&
		!c.isHeldBack(from, to, func(s Spread) bool { return s.PerRevision })
}

// nodeForOldPod chooses one beyond so many first nodes. Of equal nodes it takes those of the first zone, where a new
// pod would use up room.
func (c *cluster) nodeForOldPod(size int, byZone bool) int {
	return c.leastLoaded(size, len(c.onNode), c.mayHaveOldPod, func(node int) [2]int {
		switch {
		case byZone:
			return [2]int{c.load(Zone, node), c.near(node, Node, false)}
		case node < c.perZone:
			return [2]int{c.load(Node, node), -1}
		default:
			return [2]int{c.load(Node, node), c.near(node, Zone, false)}
		}
	})
}

// mayHaveOldPod reports whether one more old pod can be on a node, beside the pods that are there.
func (c *cluster) mayHaveOldPod(node int) bool {
	c.pods, c.old = c.old, c.pods
	defer func() { c.pods, c.old = c.old, c.pods }()
	return c.allows(node)
}
