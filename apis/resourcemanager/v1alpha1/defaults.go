package v1alpha1

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/v1alpha1"
	"github.com/trellis/trellis/apis/resourcemanager"
)

const defaultWorkers = 5

// SetDefaults implements the interface component.Configuration. All known releases have the same defaults.
func (c *ResourceManagerConfiguration) SetDefaults(int) {
	SetObjectDefaults_ResourceManagerConfiguration(c)
}

// IsOn reports whether the controller or the webhook runs.
func (s *Switch) IsOn() bool {
	return s != nil && s.Enabled != nil && *s.Enabled
}

// SetDefaults_ResourceManagerConfiguration fills in what all components have, and creates the missing sections.
func SetDefaults_ResourceManagerConfiguration(obj *ResourceManagerConfiguration) {
	shared.EnsureSection(&obj.TargetClientConnection)
	shared.DefaultLeaderElection(&obj.LeaderElection, "", "gardener-resource-manager")
	shared.DefaultLogging(&obj.LogLevel, &obj.LogFormat)
}

// SetDefaults_ClientConnection fills in the section.
func SetDefaults_ClientConnection(obj *ClientConnection) {
	shared.DefaultClientConnection(&obj.ClientConnectionConfiguration, component.HighRates())
	shared.EnsureDuration(&obj.CacheResyncPeriod, 24*time.Hour)
}

// SetDefaults_ServerConfiguration creates the listeners if need be and sets their ports.
func SetDefaults_ServerConfiguration(obj *ServerConfiguration) {
	ports := resourcemanager.DefaultPorts()
	obj.Webhooks.Port = cmp.Or(obj.Webhooks.Port, ports.Webhooks)
	shared.DefaultServer(&shared.ServerConfiguration{
		HealthProbes: shared.EnsureSection(&obj.HealthProbes),
		Metrics:      shared.EnsureSection(&obj.Metrics),
	}, ports)
}

// SetDefaults_Switch turns off what was not turned on.
func SetDefaults_Switch(obj *Switch) {
	if obj.Enabled == nil {
		*obj = Switch{Enabled: new(false), Defaulted: true}
	}
}

// SetDefaults_ResourceManagerControllerConfiguration fills in what the controllers share.
func SetDefaults_ResourceManagerControllerConfiguration(obj *ResourceManagerControllerConfiguration) {
	shared.Ensure(&obj.ClusterID, "")
	shared.Ensure(&obj.ResourceClass, resourcemanager.DefaultResourceClass)
	shared.EnsureDuration(&obj.CacheSyncTimeout, 2*time.Minute)
}

// SetDefaults_HealthControllerConfig fills in the section.
func SetDefaults_HealthControllerConfig(obj *HealthControllerConfig) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	shared.EnsureDuration(&obj.SyncPeriod, time.Minute)
}

// SetDefaults_ManagedResourceControllerConfig fills in the section.
func SetDefaults_ManagedResourceControllerConfig(obj *ManagedResourceControllerConfig) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	shared.EnsureDuration(&obj.SyncPeriod, time.Minute)
	shared.Ensure(&obj.AlwaysUpdate, false)
	shared.Ensure(&obj.ManagedByLabelValue, "gardener")
}

// SetDefaults_OptionalControllerConfig fills in a section that is on.
func SetDefaults_OptionalControllerConfig(obj *OptionalControllerConfig) {
	if obj.IsOn() {
		shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	}
}

// SetDefaults_GarbageCollectorControllerConfig fills in a section that is on.
func SetDefaults_GarbageCollectorControllerConfig(obj *GarbageCollectorControllerConfig) {
	if obj.IsOn() {
		shared.EnsureDuration(&obj.SyncPeriod, time.Hour)
	}
}

// SetDefaults_CSRApproverControllerConfig fills in a section that is on.
func SetDefaults_CSRApproverControllerConfig(obj *CSRApproverControllerConfig) {
	if obj.IsOn() {
		shared.Ensure(&obj.ConcurrentSyncs, 1)
	}
}

// SetDefaults_NetworkPolicyControllerConfig fills in a section that is on.
func SetDefaults_NetworkPolicyControllerConfig(obj *NetworkPolicyControllerConfig) {
	if obj.IsOn() {
		shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	}
}

// SetDefaults_NodeCriticalComponentsControllerConfig fills in a section that is on.
func SetDefaults_NodeCriticalComponentsControllerConfig(obj *NodeCriticalComponentsControllerConfig) {
	if obj.IsOn() {
		shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
		shared.EnsureDuration(&obj.Backoff, 10*time.Second)
	}
}

// SetDefaults_NodeAgentReconciliationDelayControllerConfig fills in a section that is on.
func SetDefaults_NodeAgentReconciliationDelayControllerConfig(obj *NodeAgentReconciliationDelayControllerConfig) {
	if obj.IsOn() {
		shared.EnsureDuration(&obj.MinDelay, 0)
		shared.EnsureDuration(&obj.MaxDelay, resourcemanager.DefaultMaxDelay)
	}
}

// SetDefaults_TokenRequestorControllerConfig fills in a section that is on.
func SetDefaults_TokenRequestorControllerConfig(obj *TokenRequestorControllerConfig) {
	if obj.IsOn() {
		shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	}
}

// SetDefaults_PodSchedulerNameWebhookConfig fills in a section that is on.
func SetDefaults_PodSchedulerNameWebhookConfig(obj *PodSchedulerNameWebhookConfig) {
	if obj.IsOn() {
		shared.Ensure(&obj.SchedulerName, corev1.DefaultSchedulerName)
	}
}

// SetDefaults_ProjectedTokenMountWebhookConfig fills in a section that is on.
func SetDefaults_ProjectedTokenMountWebhookConfig(obj *ProjectedTokenMountWebhookConfig) {
	if obj.IsOn() {
		shared.Ensure(&obj.ExpirationSeconds, 12*60*60)
	}
}
