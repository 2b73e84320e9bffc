package gardenlet

import (
	"time"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/component/controlplane"
)

// Defaults that validation names when one of them causes a problem.
const (
	DefaultRotationJitterMin        = 70
	DefaultRotationJitterMax        = 90
	DefaultLeaseResyncSeconds       = 2
	DefaultLeaseResyncMissThreshold = 10
	DefaultTokenLifetime            = 6 * time.Hour
	// HandlerNamespacePrefix and a handler's name make the default namespace of its ingress gateway.
	HandlerNamespacePrefix = "istio-ingress-handler-"
)

// DefaultPorts returns the ports of listeners that name none.
func DefaultPorts() component.Ports {
	return component.Ports{HealthProbes: 2728, Metrics: 2729}
}

// Gates returns the component's feature gates.
func Gates() []component.Gate {
	const newest = component.NewestRelease
	return append(controlplane.Gates(), []component.Gate{
		{Name: "ShootManagedIssuer", Last: 110},
		{Name: "NodeAgentAuthorizer", Last: 123, OnFrom: 116, LockedFrom: 123},
		{Name: "NewVPN", Last: 126, OnFrom: 115, LockedFrom: 116},
		{Name: "NewWorkerPoolHash", Last: 142, OnFrom: 126, LockedFrom: 141},
		{Name: "RemoveAPIServerProxyLegacyPort", First: 113, Last: 122, OnFrom: 119, LockedFrom: 122},
		{Name: "OpenTelemetryCollector", First: 124, Last: newest, OnFrom: 136},
		{Name: "CustomDNSServerInNodeLocalDNS", First: 133, Last: newest, OnFrom: 133},
		{Name: "VPNBondingModeRoundRobin", First: 135, Last: newest},
		{Name: "DisableNginxIngressInSeed", First: 142, Last: newest, OnFrom: 149},
		{Name: "RemoveHTTPProxyLegacyPort", First: 148, Last: newest},
	}...)
}
