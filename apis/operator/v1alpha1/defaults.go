package v1alpha1

import (
	"cmp"
	"time"

	"github.com/trellis/trellis/apis/component"
	controlplane "github.com/trellis/trellis/apis/component/controlplane/v1alpha1"
	shared "github.com/trellis/trellis/apis/component/v1alpha1"
	"github.com/trellis/trellis/apis/operator"
)

const (
	extensionWorkers = 5
	// lastExtensionRequiredRelease is the last release with the section extensionRequired.
	lastExtensionRequiredRelease = 110
)

// SetDefaults implements the interface component.Configuration. The generated defaulter is that of the newest release.
func (c *OperatorConfiguration) SetDefaults(release int) {
	SetObjectDefaults_OperatorConfiguration(c)
	if release <= lastExtensionRequiredRelease {
		shared.Ensure(&shared.EnsureSection(&c.Controllers.ExtensionRequired).ConcurrentSyncs, extensionWorkers)
	}
}

// SetDefaults_OperatorConfiguration fills in what all components have.
func SetDefaults_OperatorConfiguration(obj *OperatorConfiguration) {
	shared.DefaultClientConnection(&obj.RuntimeClientConnection, component.HighRates())
	shared.DefaultClientConnection(&obj.VirtualClientConnection, component.HighRates())
	shared.DefaultLeaderElection(shared.EnsureSection(&obj.LeaderElection), "garden", "gardener-operator-leader-election")
	shared.DefaultLogging(&obj.LogLevel, &obj.LogFormat)
}

// SetDefaults_ServerConfiguration creates the listeners and sets their ports.
func SetDefaults_ServerConfiguration(obj *ServerConfiguration) {
	ports := operator.DefaultPorts()
	obj.Webhooks.Port = cmp.Or(obj.Webhooks.Port, ports.Webhooks)
	shared.DefaultServer(&shared.ServerConfiguration{
		HealthProbes: shared.EnsureSection(&obj.HealthProbes),
		Metrics:      shared.EnsureSection(&obj.Metrics),
	}, ports)
}

// SetDefaults_ControllerConfiguration creates the missing sections and fills in those that have only workers.
func SetDefaults_ControllerConfiguration(obj *ControllerConfiguration) {
	shared.EnsureSection(&obj.NetworkPolicy)
	shared.EnsureSection(&obj.ExtensionCare)
	shared.Ensure(&obj.GardenletDeployer.ConcurrentSyncs, 1)
	shared.Ensure(&obj.Extension.ConcurrentSyncs, extensionWorkers)
	shared.Ensure(&shared.EnsureSection(&obj.ExtensionReference).ConcurrentSyncs, extensionWorkers)
	shared.Ensure(&shared.EnsureSection(&obj.ExtensionRequiredRuntime).ConcurrentSyncs, extensionWorkers)
	shared.Ensure(&shared.EnsureSection(&obj.ExtensionRequiredVirtual).ConcurrentSyncs, extensionWorkers)
}

// SetDefaults_GardenController fills in the section.
func SetDefaults_GardenController(obj *GardenController) {
	shared.Ensure(&obj.ConcurrentSyncs, 1)
	shared.EnsureDuration(&obj.SyncPeriod, time.Hour)
	controlplane.DefaultETCD(shared.EnsureSection(&obj.ETCDConfig))
}

// SetDefaults_GardenCareController fills in the section.
func SetDefaults_GardenCareController(obj *GardenCareController) {
	shared.EnsureDuration(&obj.SyncPeriod, time.Minute)
}

// SetDefaults_ExtensionCareController fills in the section.
func SetDefaults_ExtensionCareController(obj *ExtensionCareController) {
	shared.Ensure(&obj.ConcurrentSyncs, extensionWorkers)
	shared.EnsureDuration(&obj.SyncPeriod, time.Minute)
}
