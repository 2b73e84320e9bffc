package relate

// targets returns the nearest definitions of what an autoscaler scales.
func (n *node) targets() []*node {
	return n.find(n.autoscaler.targetKind, n.autoscaler.targetName)
}

func (n *node) linkAutoscaler() {
	n.admitAutoscaler()
	targets := n.targets()
	if len(targets) == 0 && n.unknown.selector {
		n.graph.unknownAutoscalers.add(n.Summary)
	}
	for _, target := range targets {
		if target.borrowsTemplate() {
			target.effective.bounds = n.effective.bounds
			target.effective.countUnknown = n.effective.countUnknown
		}
		if target.scale != nil && (target.scaledBy == nil || target.isNearer(n, target.scaledBy)) {
			target.scaledBy = n
		}
	}
}

// replicaBounds returns the least and the most replicas of a workload that will run.
func (n *node) replicaBounds() bounds {
	replicas := n.effective.replicas
	if n.scaledBy == nil || replicas == 0 && n.scaledBy.traits.Scales.LeavesZero {
		return bounds{floor: replicas, ceiling: replicas}
	}
	allowed := n.scaledBy.effective.bounds
	return bounds{floor: allowed.floor, ceiling: max(allowed.floor, allowed.ceiling)}
}

// boundsAreUnknown reports whether the workload's replicaBounds rest on an unknown value.
func (n *node) boundsAreUnknown() bool {
	if n.scaledBy != nil {
		return n.scaledBy.effective.countUnknown
	}
	return n.effective.countUnknown || n.graph.unknownAutoscalers.mayHold(n.Summary)
}

// lendsTemplate reports whether another object runs the workload's template, and so counts and updates the pods.
func (n *node) lendsTemplate() bool {
	return n.scaledBy != nil && n.scaledBy.borrowsTemplate()
}
