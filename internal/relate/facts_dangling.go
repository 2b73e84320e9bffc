package relate

import "github.com/trellis/trellis/internal/core/tree"

// danglingFacts say that a selector or a target finds nothing, and what it may have meant.
type danglingFacts struct {
	Dangling bool   `json:"dangling,omitempty"`
	NearMiss string `json:"near_miss,omitempty"`
}

// danglingSelector calls a selector dangling only in a scope with workloads, since they may be checked apart.
func (n *node) danglingSelector() danglingFacts {
	if n.selector.undecidable {
		return danglingFacts{}
	}
	findsNothing := len(n.selected.workloads) == 0 && !n.selected.maybeMore
	// What is not in sight is unlikely to be meant in place of a namesake.
	isTelling := n.graph.hasWorkloads || n.selected.missesNamesake
	return danglingFacts{Dangling: findsNothing && isTelling, NearMiss: n.selected.nearMiss}
}

// danglingTarget does the same for the target of an autoscaler.
func (n *node) danglingTarget() danglingFacts {
	if len(n.targets()) > 0 || n.autoscaler.targetName == "" || n.unknown.selector || !n.graph.hasWorkloads {
		return danglingFacts{}
	}
	wanted := identity{n.autoscaler.targetKind, n.autoscaler.targetName, n.namespace}
	return danglingFacts{Dangling: true, NearMiss: n.nearMissOf(wanted)}
}

func networkPolicyFactsOf(n *node, _ *tree.Node) *danglingFacts {
	if facts := n.danglingSelector(); facts.Dangling {
		return &facts
	}
	return nil
}
