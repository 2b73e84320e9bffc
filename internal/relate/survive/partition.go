package survive

import "slices"

// keepsRevisionsApart reports whether a partition lets two revisions run for good, which some constraint counts apart.
func (w Workload) keepsRevisionsApart() bool {
	if w.Update.Kept == 0 || w.Update.Bounds == nil || w.Sticks == Node {
		return false
	}
	mixed := w.acrossRevisions()
	return len(mixed.Spreads)+len(mixed.Apart) < len(w.Spreads)+len(w.Apart)
}

// worst is the crowded placement, or a worse one that a partition leaves.
func (w Workload) worst(domain Domain, running int) *cluster {
	worst := w.crowded(domain, running)
	if running < w.Replicas || !w.keepsRevisionsApart() {
		return worst
	}
	for _, start := range []Domain{domain, Zone + Node - domain} {
		c := w.crowded(start, running)
		if c.updatesInPart(c.nodesIn(domain)) && c.countsOf(domain)[0] > worst.countsOf(domain)[0] {
			worst = c
		}
	}
	return worst
}

// updatesInPart replaces the pods above the partition, onto so many first nodes where it can, and reports whether that
// finishes. The pods that are kept then count with the new ones.
func (c *cluster) updatesInPart(size int) bool {
	c.old, c.pods = c.pods, c.old
	nodes := len(c.onNode)
	for c.old.total > c.Update.Kept {
		// The old pods on the first nodes go last.
		firstOld := 0
		if slices.ContainsFunc(c.old.onNode[size:], func(count int) bool { return count > 0 }) {
			firstOld = size
		}
		if !c.replacesOne(firstOld, size) && !c.replacesOne(0, nodes) {
			return false
		}
	}
	for node, count := range slices.Clone(c.old.onNode) {
		c.add(&c.old, node, -count)
		c.add(&c.pods, node, count)
	}
	return true
}

// replacesOne takes the last old pod, from some node on, whose successor fits onto one of so many first nodes.
func (c *cluster) replacesOne(firstOld, size int) bool {
	reach := c.nodesIn(c.Sticks)
	for source := len(c.onNode) - 1; source >= firstOld; source-- {
		if c.old.onNode[source] == 0 {
			continue
		}
		c.add(&c.old, source, -1)
		home := source / reach * reach
		if node := c.emptiest(home, min(size, home+reach), true); node >= 0 {
			c.add(&c.pods, node, 1)
			return true
		}
		c.add(&c.old, source, 1)
	}
	return false
}
