package operator

import (
	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/component/controlplane"
)

// DefaultPorts returns the ports of listeners that name none.
func DefaultPorts() component.Ports {
	return component.Ports{Webhooks: 2750, HealthProbes: 2751, Metrics: 2752}
}

// Gates returns the component's feature gates.
func Gates() []component.Gate {
	const newest = component.NewestRelease
	return append(controlplane.Gates(), []component.Gate{
		{Name: "BackupEntryForGarden", First: 142, Last: newest, OnFrom: 147},
		{Name: "DisableNginxIngressInGarden", First: 142, Last: newest, OnFrom: 149},
		{Name: "OpenTelemetryCollector", First: 146, Last: newest, OnFrom: 146},
	}...)
}
