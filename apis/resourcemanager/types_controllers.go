package resourcemanager

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ResourceManagerControllerConfiguration holds a section for each controller.
type ResourceManagerControllerConfiguration struct { //nolint:revive // The name is Gardener's.
	ClusterID                    *string
	ResourceClass                *string
	CacheSyncTimeout             *metav1.Duration
	GarbageCollector             GarbageCollectorControllerConfig
	Health                       HealthControllerConfig
	CSRApprover                  CSRApproverControllerConfig
	ManagedResource              ManagedResourceControllerConfig
	IstioClusterConfiguration    OptionalControllerConfig
	NetworkPolicy                NetworkPolicyControllerConfig
	NodeCriticalComponents       NodeCriticalComponentsControllerConfig
	NodeAgentReconciliationDelay NodeAgentReconciliationDelayControllerConfig
	TokenInvalidator             *OptionalControllerConfig
	TokenRequestor               TokenRequestorControllerConfig
}

// OptionalControllerConfig is the section of a controller that has only a switch and workers.
type OptionalControllerConfig struct {
	Switch
	ConcurrentSyncs *int
}

// GarbageCollectorControllerConfig configures the garbage collector.
type GarbageCollectorControllerConfig struct {
	Switch
	SyncPeriod *metav1.Duration
}

// HealthControllerConfig configures the health controllers.
type HealthControllerConfig struct {
	ConcurrentSyncs *int
	SyncPeriod      *metav1.Duration
}

// CSRApproverControllerConfig configures the approver of certificate requests.
type CSRApproverControllerConfig struct {
	Switch
	ConcurrentSyncs  *int
	MachineNamespace *string
}

// ManagedResourceControllerConfig configures the controller that applies objects.
type ManagedResourceControllerConfig struct {
	ConcurrentSyncs     *int
	SyncPeriod          *metav1.Duration
	AlwaysUpdate        *bool
	ManagedByLabelValue *string
}

// NetworkPolicyControllerConfig configures the controller that derives NetworkPolicies.
type NetworkPolicyControllerConfig struct {
	Switch
	ConcurrentSyncs           *int
	NamespaceSelectors        []metav1.LabelSelector
	IngressControllerSelector *IngressControllerSelector
}

// IngressControllerSelector names the pods of an ingress controller.
type IngressControllerSelector struct {
	Namespace   string
	PodSelector metav1.LabelSelector
}

// NodeCriticalComponentsControllerConfig configures the controller that lifts the taint of new nodes.
type NodeCriticalComponentsControllerConfig struct {
	Switch
	ConcurrentSyncs *int
	Backoff         *metav1.Duration
}

// NodeAgentReconciliationDelayControllerConfig gives the range over which the delays of the nodes are spread.
type NodeAgentReconciliationDelayControllerConfig struct {
	Switch
	MinDelay *metav1.Duration
	MaxDelay *metav1.Duration
}

// TokenRequestorControllerConfig configures the controller that requests tokens.
type TokenRequestorControllerConfig struct {
	Switch
	ConcurrentSyncs *int
}
