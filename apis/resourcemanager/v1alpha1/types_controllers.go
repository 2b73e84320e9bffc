package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ResourceManagerControllerConfiguration holds a section for each controller.
type ResourceManagerControllerConfiguration struct {
	// ClusterID names the source cluster in the origin annotation of applied objects. With <cluster> or <default> it
	// is read from the ConfigMap cluster-identity in kube-system.
	//
	// Pitfall: With <cluster>, the process exits if that ConfigMap is missing.
	ClusterID *string `json:"clusterID,omitempty"`
	// ResourceClass is the class of the ManagedResources to handle. From Gardener 1.118, * stands for all.
	//
	// Pitfall: It ends the name of a finalizer. With a space, a slash or over 37 characters, nothing is applied.
	//
	// Pitfall: A change from * to resources deletes the objects of all ManagedResources of other classes.
	ResourceClass *string `json:"resourceClass,omitempty"`
	// CacheSyncTimeout is how long a controller waits for its caches before the process exits.
	//
	// Pitfall: 0s or less does not mean "no limit", but 2m.
	CacheSyncTimeout *metav1.Duration `json:"cacheSyncTimeout,omitempty" since:"1.147"`
	// GarbageCollector configures the controller that deletes collectable ConfigMaps and Secrets that nothing uses.
	GarbageCollector GarbageCollectorControllerConfig `json:"garbageCollector"`
	// Health configures the controllers that report whether applied objects are healthy and rolled out.
	Health HealthControllerConfig `json:"health"`
	// CSRApprover configures the controller that approves the certificate requests of kubelets and node agents.
	CSRApprover CSRApproverControllerConfig `json:"csrApprover"`
	// ManagedResource configures the controller that applies the objects of ManagedResources.
	//
	// Pitfall: Gardener's error messages, example and chart call it managedResources, but a key of that name is ignored.
	ManagedResource ManagedResourceControllerConfig `json:"managedResource" mistakenAs:"managedResources"`
	// IstioClusterConfiguration configures the controller that tunes Istio's connections to Services.
	IstioClusterConfiguration OptionalControllerConfig `json:"istioClusterConfiguration,omitzero" since:"1.144"`
	// NetworkPolicy configures the controller that derives NetworkPolicies from Services.
	NetworkPolicy NetworkPolicyControllerConfig `json:"networkPolicy"`
	// NodeCriticalComponents configures the controller that lifts a new node's taint once its critical pods are ready.
	NodeCriticalComponents NodeCriticalComponentsControllerConfig `json:"nodeCriticalComponents"`
	// NodeAgentReconciliationDelay configures the controller that staggers when the nodes apply a change.
	NodeAgentReconciliationDelay NodeAgentReconciliationDelayControllerConfig `json:"nodeAgentReconciliationDelay"`
	// TokenInvalidator configures the controller that spoils static ServiceAccount tokens.
	//
	// Pitfall: It must be on exactly when the webhook of the same name is.
	TokenInvalidator *OptionalControllerConfig `json:"tokenInvalidator,omitempty" until:"1.114"`
	// TokenRequestor configures the controller that keeps tokens for the target cluster in Secrets.
	TokenRequestor TokenRequestorControllerConfig `json:"tokenRequestor"`
}

// OptionalControllerConfig is the section of a controller that has only a switch and workers.
type OptionalControllerConfig struct {
	Switch `json:",inline"`
	// ConcurrentSyncs is the number of workers.
	//
	// Default: 5 if enabled
	//
	// Pitfall: 0 or less runs one worker.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty"`
}

// GarbageCollectorControllerConfig configures the garbage collector.
type GarbageCollectorControllerConfig struct {
	Switch `json:",inline"`
	// SyncPeriod is the pause between collections. It must be at least 15s.
	//
	// Default: 1h if enabled
	SyncPeriod *metav1.Duration `json:"syncPeriod,omitempty"`
}

// HealthControllerConfig configures the health controllers.
type HealthControllerConfig struct {
	// ConcurrentSyncs is the number of workers.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty" minimum:"1"`
	// SyncPeriod is the pause between checks. It must be at least 15s.
	SyncPeriod *metav1.Duration `json:"syncPeriod,omitempty"`
}

// CSRApproverControllerConfig configures the approver of certificate requests.
type CSRApproverControllerConfig struct {
	Switch `json:",inline"`
	// ConcurrentSyncs is the number of workers. It must be at least 1.
	//
	// Default: 1 if enabled
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty"`
	// MachineNamespace is the namespace of the Machines in the source cluster.
	//
	// Pitfall: From Gardener 1.122 it may be left out, but not empty.
	MachineNamespace *string `json:"machineNamespace,omitempty"`
}

// ManagedResourceControllerConfig configures the controller that applies objects.
type ManagedResourceControllerConfig struct {
	// ConcurrentSyncs is the number of workers.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty" minimum:"1"`
	// SyncPeriod is how often the objects are applied again. It must be at least 15s.
	SyncPeriod *metav1.Duration `json:"syncPeriod,omitempty"`
	// AlwaysUpdate sends an update even for an object that has not changed.
	AlwaysUpdate *bool `json:"alwaysUpdate,omitempty"`
	// ManagedByLabelValue is the value of the label resources.gardener.cloud/managed-by on applied objects.
	//
	// Pitfall: Unless it is a valid label value, the API server refuses every object.
	ManagedByLabelValue *string `json:"managedByLabelValue,omitempty"`
}

// NetworkPolicyControllerConfig configures the controller that derives NetworkPolicies.
type NetworkPolicyControllerConfig struct {
	Switch `json:",inline"`
	// ConcurrentSyncs is the number of workers.
	//
	// Default: 5 if enabled
	//
	// Pitfall: 0 or less runs one worker.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty"`
	// NamespaceSelectors selects the namespaces whose Services get policies. An empty list stands for all.
	//
	// Pitfall: A malformed selector makes the process exit.
	//
	// Pitfall: The generated policies of Services in all other namespaces are deleted.
	NamespaceSelectors []metav1.LabelSelector `json:"namespaceSelectors,omitempty"`
	// IngressControllerSelector names the pods that may reach the Services behind Ingresses.
	IngressControllerSelector *IngressControllerSelector `json:"ingressControllerSelector,omitempty"`
}

// IngressControllerSelector names the pods of an ingress controller.
type IngressControllerSelector struct {
	// Namespace is their namespace.
	Namespace string `json:"namespace"`
	// PodSelector selects them by their labels.
	//
	// Pitfall: If it is missing or empty, every pod of the namespace counts as the ingress controller.
	PodSelector metav1.LabelSelector `json:"podSelector"`
}

// NodeCriticalComponentsControllerConfig configures the controller that lifts the taint of new nodes.
type NodeCriticalComponentsControllerConfig struct {
	Switch `json:",inline"`
	// ConcurrentSyncs is the number of workers.
	//
	// Default: 5 if enabled
	//
	// Pitfall: 0 or less runs one worker.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty"`
	// Backoff is the pause before a node whose critical pods are not ready is looked at again.
	//
	// Default: 10s if enabled
	//
	// Pitfall: With 0s or less it is not polled, and keeps its taint until its Node object changes.
	Backoff *metav1.Duration `json:"backoff,omitempty"`
}

// NodeAgentReconciliationDelayControllerConfig gives the range over which the delays of the nodes are spread.
type NodeAgentReconciliationDelayControllerConfig struct {
	Switch `json:",inline"`
	// MinDelay is the delay of the first node. It must be neither negative nor above maxDelay.
	//
	// Default: 0s if enabled
	MinDelay *metav1.Duration `json:"minDelay,omitempty"`
	// MaxDelay is the end of the range.
	//
	// Default: 5m if enabled
	MaxDelay *metav1.Duration `json:"maxDelay,omitempty"`
}

// TokenRequestorControllerConfig configures the controller that requests tokens.
type TokenRequestorControllerConfig struct {
	Switch `json:",inline"`
	// ConcurrentSyncs is the number of workers. It must be at least 1.
	//
	// Default: 5 if enabled
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty"`
}
