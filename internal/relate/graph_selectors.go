package relate

// match joins an object that has a selector and a workload that it selects. Each of them holds the other.
type match struct {
	*node
	// near is false when the two share a namespace only possibly, and the selector has a nearer match.
	near bool
	// certain says that the two surely belong together, so that a rule may report an error about them.
	certain bool
}

// selected is what the selector of a budget or a Service has found.
type selected struct {
	workloads []match
	// maybeMore says that it may also select pods whose labels are unknown.
	maybeMore bool
	// nearMiss describes what a selector that matches nothing may have meant.
	nearMiss string
	// missesNamesake says that this is a workload with the object's own name and namespace.
	missesNamesake bool
}

// selectedBy is what selects the pods of a workload.
type selectedBy struct {
	budgets, services, networkPolicies []match
	// nearBudget describes a budget that selects nothing and nearly selects these pods.
	nearBudget string
	// maybeBudget says that a budget selects them or not, depending on a label that is unknown.
	maybeBudget bool
}

// ensureSelectedBy is for linking only, since it changes the node.
func (n *node) ensureSelectedBy() *selectedBy {
	if n.selectedBy == nil {
		n.selectedBy = &selectedBy{}
	}
	return n.selectedBy
}

func (n *node) linkSelector() {
	isBudget := n.budget != nil
	if n.selector.undecidable {
		if isBudget {
			n.graph.undecidableBudgets.add(n.Summary)
		}
		if isBudget && n.unknown.selector {
			n.graph.unknownBudgets.add(n.Summary)
		}
		return
	}
	maybeMore := n.linkUnknownLabels()
	workloads := n.selectWorkloads()
	for _, found := range workloads {
		by := found.ensureSelectedBy()
		back := match{n, found.near, found.certain}
		switch {
		case isBudget:
			by.budgets = append(by.budgets, back)
			found.definitions.hasBudget = true
		case n.service != nil:
			by.services = append(by.services, back)
		case n.isNetworkPolicy:
			by.networkPolicies = append(by.networkPolicies, back)
		}
	}
	if !isBudget && n.service == nil && !n.selectsSomePods() {
		return // No fact asks what it selects.
	}
	n.selected = &selected{workloads: workloads, maybeMore: maybeMore}
	if len(workloads) == 0 && !maybeMore {
		n.linkNearMiss()
	}
}

func (n *node) selectWorkloads() []match {
	var workloads []match
	nearest := 0
	for _, namespace := range n.visibleNamespaces() {
		for found := range n.matchesToLink(namespace) {
			workloads = append(workloads, match{node: found})
			nearest = max(nearest, closeness(n.place, found.place))
		}
	}
	for i := range workloads {
		found := &workloads[i]
		sameNamespace := n.namespace == found.namespace
		found.near = sameNamespace && n.namespace != "" || closeness(n.place, found.place) == nearest
		found.certain = found.near && sameNamespace && !n.selector.narrower && !found.pod.guessed
	}
	return workloads
}

// linkUnknownLabels reports whether the selector may select pods whose labels are unknown, and tells those of a budget.
func (n *node) linkUnknownLabels() (maySelect bool) {
	// With more of them, comparing each with each selector would take more than linear time.
	const mostCompared = 64
	if len(n.graph.withUnknownLabels) > mostCompared {
		if n.budget != nil {
			n.graph.budgetsMaySelectUnknown = true
		}
		return true
	}
	for _, other := range n.graph.withUnknownLabels {
		if n.mayShareNamespace(other.Summary) && other.mayBeSelected(n.selector.Selector) {
			maySelect = true
			if n.budget != nil {
				other.ensureSelectedBy().maybeBudget = true
			}
		}
	}
	return maySelect
}

// mayHaveBudget reports whether a budget may select the workload's pods, although none is known to.
func (n *node) mayHaveBudget() bool {
	return orZero(n.selectedBy).maybeBudget ||
		n.graph.budgetsMaySelectUnknown && n.hasUnknownLabels() ||
		n.graph.unknownBudgets.mayHold(n.Summary)
}

// distinct keeps one match for each object: the one with its nearest definition.
func (n *node) distinct(matches []match) []match {
	if len(matches) < 2 {
		return matches
	}
	var kept []match
	at := map[identity]int{}
	for _, other := range matches {
		if i, seen := at[other.identity]; !seen || other.name == "" {
			at[other.identity] = len(kept)
			kept = append(kept, other)
		} else if n.isNearer(other.node, kept[i].node) {
			kept[i] = other
		}
	}
	return kept
}

// selectsSomePods reports whether the object is a NetworkPolicy that is not meant for all pods, present and to come.
func (s *Summary) selectsSomePods() bool {
	return s.isNetworkPolicy && s.selector != nil && !s.selector.undecidable && !s.selector.Empty()
}
