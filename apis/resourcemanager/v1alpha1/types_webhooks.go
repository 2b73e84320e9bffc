package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"

	componentv1alpha1 "github.com/trellis/trellis/apis/component/v1alpha1"
)

// ResourceManagerWebhookConfiguration holds a section for each webhook.
type ResourceManagerWebhookConfiguration struct {
	// CRDDeletionProtection refuses to delete protected CRDs and their objects without a confirmation.
	CRDDeletionProtection Switch `json:"crdDeletionProtection"`
	// EndpointSliceHints gives each endpoint its own zone as a hint.
	EndpointSliceHints *Switch `json:"endpointSliceHints,omitempty" until:"1.141"`
	// ExtensionValidation validates the objects of Gardener's extensions.
	ExtensionValidation Switch `json:"extensionValidation"`
	// HighAvailabilityConfig sets the replicas, spread and tolerations of workloads.
	HighAvailabilityConfig HighAvailabilityConfigWebhookConfig `json:"highAvailabilityConfig"`
	// KubernetesServiceHost tells containers where the API server is.
	KubernetesServiceHost KubernetesServiceHostWebhookConfig `json:"kubernetesServiceHost"`
	// SystemComponentsConfig steers system components to the nodes that are meant for them.
	SystemComponentsConfig SystemComponentsConfigWebhookConfig `json:"systemComponentsConfig"`
	// PodKubeAPIServerLoadBalancing sends the requests of control plane pods to their API server through Istio.
	PodKubeAPIServerLoadBalancing Switch `json:"podKubeAPIServerLoadBalancing,omitzero" since:"1.123"`
	// PodSchedulerName gives a scheduler to pods that have the default one.
	PodSchedulerName PodSchedulerNameWebhookConfig `json:"podSchedulerName"`
	// PodTopologySpreadConstraints spreads the pods of each revision on their own.
	PodTopologySpreadConstraints Switch `json:"podTopologySpreadConstraints"`
	// ProjectedTokenMount mounts a token that expires into pods whose ServiceAccount mounts none.
	ProjectedTokenMount ProjectedTokenMountWebhookConfig `json:"projectedTokenMount"`
	// NodeAgentAuthorizer confines each node agent to the objects of its own node.
	NodeAgentAuthorizer NodeAgentAuthorizerWebhookConfig `json:"nodeAgentAuthorizer"`
	// SeccompProfile gives the runtime's default profile to pods that have none.
	SeccompProfile Switch `json:"seccompProfile"`
	// TokenInvalidator spoils the tokens in new Secrets of ServiceAccounts.
	TokenInvalidator *Switch `json:"tokenInvalidator,omitempty" until:"1.114"`
	// VPAInPlaceUpdates has VerticalPodAutoscalers resize pods in place.
	VPAInPlaceUpdates Switch `json:"vpaInPlaceUpdates,omitzero" since:"1.133"`
}

// HighAvailabilityConfigWebhookConfig configures the webhook for high availability.
type HighAvailabilityConfigWebhookConfig struct {
	Switch                           `json:",inline"`
	componentv1alpha1.NodeToleration `json:",inline"`
}

// KubernetesServiceHostWebhookConfig configures the webhook that sets KUBERNETES_SERVICE_HOST.
type KubernetesServiceHostWebhookConfig struct {
	Switch `json:",inline"`
	// Host is the API server's host name, without scheme or port.
	//
	// Pitfall: If it is empty, containers get an empty KUBERNETES_SERVICE_HOST and cannot find the API server.
	Host string `json:"host"`
}

// SystemComponentsConfigWebhookConfig configures the webhook that places system components.
type SystemComponentsConfigWebhookConfig struct {
	Switch `json:",inline"`
	// NodeSelector selects the nodes whose taints the pods are made to tolerate.
	//
	// Pitfall: An invalid label selects no node.
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`
	// PodNodeSelector is merged into the node selector of each pod.
	//
	// Pitfall: With an invalid label, the API server refuses those pods.
	PodNodeSelector map[string]string `json:"podNodeSelector,omitempty"`
	// PodTolerations lists tolerations that each pod gets. They must be valid even while the webhook is off.
	PodTolerations []corev1.Toleration `json:"podTolerations,omitempty"`
}

// PodSchedulerNameWebhookConfig configures the webhook that chooses the scheduler.
type PodSchedulerNameWebhookConfig struct {
	Switch `json:",inline"`
	// SchedulerName is the name of the scheduler. It must not be empty.
	//
	// Default: default-scheduler if enabled
	SchedulerName *string `json:"schedulerName,omitempty"`
}

// ProjectedTokenMountWebhookConfig configures the webhook that mounts tokens.
type ProjectedTokenMountWebhookConfig struct {
	Switch `json:",inline"`
	// ExpirationSeconds is the lifetime of a token. It must be at least 600.
	//
	// Default: 43200 if enabled
	ExpirationSeconds *int64 `json:"expirationSeconds,omitempty"`
}

// NodeAgentAuthorizerWebhookConfig configures the authorizer of node agents.
type NodeAgentAuthorizerWebhookConfig struct {
	Switch `json:",inline"`
	// MachineNamespace is the namespace of the Machines in the source cluster.
	//
	// Pitfall: It must not be empty. Before Gardener 1.122 it must also be set.
	MachineNamespace *string `json:"machineNamespace,omitempty"`
	// AuthorizeWithSelectors lets a node agent list only the pods of its own node. Unset acts as false.
	AuthorizeWithSelectors *bool `json:"authorizeWithSelectors,omitempty" since:"1.118"`
}
