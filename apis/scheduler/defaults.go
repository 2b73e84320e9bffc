package scheduler

import "github.com/trellis/trellis/apis/component"

// DefaultPorts returns the ports of listeners that name none.
func DefaultPorts() component.Ports {
	return component.Ports{HealthProbes: 10251, Metrics: 19251}
}

// Gates returns the component's feature gates.
func Gates() []component.Gate {
	return []component.Gate{{Name: "HAControlPlanes", Last: 57}}
}
