package relate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

type monitorFacts struct {
	// NearMiss describes a Service that is nearly selected, if none is.
	NearMiss string `json:"near_miss,omitempty"`
	// Service is one that is selected, and PortNames are those of all, if they are known.
	Service   string    `json:"service,omitempty"`
	PortNames *[]string `json:"port_names,omitempty"`
}

func monitorFactsOf(n *node, _ *tree.Node) *monitorFacts {
	key := crowdKey{strings.Join(n.monitor.namespaces, "\x00"), n.monitor.selector.String()}
	facts := n.graph.watched.Do(key, func() *monitorFacts {
		return factsOfWatched(n.graph.references.services().watchedBy(n.monitor))
	})
	if facts == nil {
		return &monitorFacts{NearMiss: n.missedService()}
	}
	return facts
}

// factsOfWatched returns nil if there is no Service.
func factsOfWatched(watched []*node) *monitorFacts {
	if len(watched) == 0 {
		return nil
	}
	facts := &monitorFacts{Service: watched[len(watched)-1].String()}
	names := []string{}
	areKnown := true
	for _, service := range watched {
		areKnown = areKnown && service.target.HasAllPorts
		for _, port := range service.target.Ports {
			if port.Name != "" && !slices.Contains(names, port.Name) {
				names = append(names, port.Name)
			}
		}
	}
	if areKnown {
		facts.PortNames = &names
	}
	return facts
}

// missedService describes a Service with the monitor's own name that it misses by its namespace or its labels.
func (n *node) missedService() string {
	unwatched := n.graph.references.services().lastMatch(n.monitor.selector)
	if unwatched != nil && unwatched.name == n.name {
		return fmt.Sprintf("%s matches, but is in namespace %q", unwatched, unwatched.namespace)
	}
	requirements, _ := n.monitor.selector.Requirements()
	for _, service := range n.nearest(n.graph.names.lookup("Service", anyNamespace, n.name)) {
		if service.isProduct() || service.unknown.ownLabels || !n.monitor.mayWatch(service.namespace) {
			continue
		}
		for i := range requirements {
			if requirements[i].Matches(&service.target.labels) {
				continue
			}
			if value, present := service.target.labels.Lookup(requirements[i].Key()); present {
				return fmt.Sprintf("%s has %s=%s", service, requirements[i].Key(), value)
			}
			return fmt.Sprintf("%s lacks the label %s", service, requirements[i].Key())
		}
	}
	return ""
}
