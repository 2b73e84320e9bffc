package nodeagent

import "github.com/trellis/trellis/apis/component"

// DefaultPorts returns the ports of listeners that name none.
func DefaultPorts() component.Ports {
	return component.Ports{HealthProbes: 2751, Metrics: 2752}
}

// AuthorizerGate returns the gate under which the agent works with a certificate and a kubeconfig of its own.
func AuthorizerGate() component.Gate {
	return component.Gate{Name: "NodeAgentAuthorizer", First: 109, Last: 123, OnFrom: 116, LockedFrom: 123}
}

// Gates returns the component's feature gates.
func Gates() []component.Gate {
	return []component.Gate{AuthorizerGate()}
}
