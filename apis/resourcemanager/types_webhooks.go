package resourcemanager

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/trellis/trellis/apis/component"
)

// ResourceManagerWebhookConfiguration holds a section for each webhook.
type ResourceManagerWebhookConfiguration struct { //nolint:revive // The name is Gardener's.
	CRDDeletionProtection         Switch
	EndpointSliceHints            *Switch
	ExtensionValidation           Switch
	HighAvailabilityConfig        HighAvailabilityConfigWebhookConfig
	KubernetesServiceHost         KubernetesServiceHostWebhookConfig
	SystemComponentsConfig        SystemComponentsConfigWebhookConfig
	PodKubeAPIServerLoadBalancing Switch
	PodSchedulerName              PodSchedulerNameWebhookConfig
	PodTopologySpreadConstraints  Switch
	ProjectedTokenMount           ProjectedTokenMountWebhookConfig
	NodeAgentAuthorizer           NodeAgentAuthorizerWebhookConfig
	SeccompProfile                Switch
	TokenInvalidator              *Switch
	VPAInPlaceUpdates             Switch
}

// HighAvailabilityConfigWebhookConfig configures the webhook for high availability.
type HighAvailabilityConfigWebhookConfig struct {
	Switch
	component.NodeToleration
}

// KubernetesServiceHostWebhookConfig configures the webhook that sets KUBERNETES_SERVICE_HOST.
type KubernetesServiceHostWebhookConfig struct {
	Switch
	Host string
}

// SystemComponentsConfigWebhookConfig configures the webhook that places system components.
type SystemComponentsConfigWebhookConfig struct {
	Switch
	NodeSelector    map[string]string
	PodNodeSelector map[string]string
	PodTolerations  []corev1.Toleration
}

// PodSchedulerNameWebhookConfig configures the webhook that chooses the scheduler.
type PodSchedulerNameWebhookConfig struct {
	Switch
	SchedulerName *string
}

// ProjectedTokenMountWebhookConfig configures the webhook that mounts tokens.
type ProjectedTokenMountWebhookConfig struct {
	Switch
	ExpirationSeconds *int64
}

// NodeAgentAuthorizerWebhookConfig configures the authorizer of node agents.
type NodeAgentAuthorizerWebhookConfig struct {
	Switch
	MachineNamespace       *string
	AuthorizeWithSelectors *bool
}
