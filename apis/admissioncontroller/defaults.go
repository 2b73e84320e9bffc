package admissioncontroller

import "github.com/trellis/trellis/apis/component"

// DefaultPorts returns the ports of listeners that name none.
func DefaultPorts() component.Ports {
	return component.Ports{Webhooks: 2721, HealthProbes: 2722, Metrics: 2723}
}
