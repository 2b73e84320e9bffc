package relate

import (
	"fmt"
	"slices"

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
	facts := &monitorFacts{}
	names := []string{}
	areKnown := true
	var unwatched *node
	for _, service := range n.servicesMatching() {
		if !n.monitor.mayWatch(service.namespace) {
			unwatched = service
			continue
		}
		facts.Service = service.String()
		areKnown = areKnown && service.target.HasAllPorts
		for _, port := range service.target.Ports {
			if port.Name != "" && !slices.Contains(names, port.Name) {
				names = append(names, port.Name)
			}
		}
	}
	switch {
	case facts.Service != "" && areKnown:
		facts.PortNames = &names
	case facts.Service != "":
	case unwatched != nil && unwatched.name == n.name:
		facts.NearMiss = fmt.Sprintf("%s matches, but is in namespace %q", unwatched, unwatched.namespace)
	default:
		facts.NearMiss = n.missedService()
	}
	return facts
}

// servicesMatching returns the Services of any namespace whose labels the monitor selects.
func (n *node) servicesMatching() (services []*node) {
	requirements, _ := n.monitor.selector.Requirements()
	var shortest []*node
	isBounded := false
	for i := range requirements {
		if values := requirements[i].ValuesUnsorted(); len(values) == 1 && requirements[i].Operator() == "=" {
			list := n.graph.references.servicesByLabel()[label{requirements[i].Key(), values[0]}]
			if !isBounded || len(list) < len(shortest) {
				shortest, isBounded = list, true
			}
		}
	}
	for _, service := range shortest {
		if n.monitor.selector.Matches(&service.target.labels) {
			services = append(services, service)
		}
	}
	return services
}

// missedService describes a Service with the monitor's own name whose labels it does not select.
func (n *node) missedService() string {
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
