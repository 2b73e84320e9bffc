package survive

import "slices"

// isReachable reports whether the scheduler can have placed the pods, as the first ones of a rollout if there are any.
// It plays that backwards: it takes the pods away, the most crowded first, and adds the old ones that made room.
func (c *cluster) isReachable() bool {
	c = c.copy()
	surge, late := c.overlap()
	mostOld := 0
	for c.total > 0 {
		// Old pods can be late only if those of the step before have gone.
		if wanted := surge + c.Replicas - c.total; c.old.total <= wanted && c.overlapsRevisions(c.Replicas) {
			mostOld = min(wanted+late, c.Replicas)
		}
		node := c.fullest(func(node int) bool { return c.mayBeLast(node, func(s Spread) bool { return s.PerRevision }) })
		if node >= 0 && !c.mayBeLast(node, anySpread) && c.old.total < mostOld {
			byZone := c.mayBeLast(node, isOverNodes)
			c.add(&c.old, c.nodeForOldPod(0, byZone), 1)
			continue
		}
		if node = c.fullest(func(node int) bool { return c.mayBeLast(node, anySpread) }); node < 0 {
			return false
		}
		c.add(&c.pods, node, -1)
	}
	return true
}

func anySpread(Spread) bool {
	return true
}

// mayBeLast reports whether some spreads allow that the last pod went to a node.
func (c *cluster) mayBeLast(node int, isSuch func(Spread) bool) bool {
	for i, spread := range c.Spreads {
		if isSuch(spread) && c.counted(i, node)-c.least[i] > spread.MaxSkew {
			return false
		}
	}
	return c.onNode[node] > 0
}

// fullest returns the node with most pods among some, or -1. Of equal ones it takes that in the fullest zone.
func (c *cluster) fullest(isFit func(node int) bool) int {
	return c.leastLoaded(0, len(c.onNode), isFit, func(node int) [2]int {
		return [2]int{-c.near(node, Node, false), -c.near(node, Zone, false)}
	})
}

// copy returns a cluster with the same pods of the current revision, and no cordon.
func (c *cluster) copy() *cluster {
	copied := newCluster(c.Workload)
	copied.pods = pods{onNode: slices.Clone(c.onNode), inZone: slices.Clone(c.inZone), total: c.total}
	copied.measure()
	return copied
}
