package relate

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/trellis/trellis/internal/core/tree"
)

type serviceFacts struct {
	danglingFacts
	PortNames *map[corev1.Protocol][]string `json:"port_names,omitempty"`
}

// serviceFactsOf lists the port names only when all the containers behind the Service are known.
func serviceFactsOf(n *node, _ *tree.Node) *serviceFacts {
	facts := &serviceFacts{danglingFacts: n.danglingSelector()}
	selected := orZero(n.selected)
	names := map[corev1.Protocol][]string{}
	certain := false
	for _, found := range selected.workloads {
		if !found.near {
			continue
		}
		if found.pod.guessed || found.pod.getsSidecar || found.namespaceEnvironment().injectsSidecar {
			return facts
		}
		certain = certain || found.certain
		for _, port := range found.pod.namedPorts {
			names[port.protocol] = append(names[port.protocol], port.name)
		}
	}
	if certain && !selected.maybeMore {
		facts.PortNames = &names
	}
	return facts
}
