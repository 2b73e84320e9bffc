package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// SeedConfig is the template of a Seed.
type SeedConfig struct {
	// Metadata holds the Seed's name, labels and annotations.
	//
	// Pitfall: A file must have the name. Inside a Gardenlet or a ManagedSeed it must be left out.
	Metadata metav1.ObjectMeta `json:"metadata,omitzero"`
	// Spec is the Seed's specification.
	Spec SeedSpec `json:"spec,omitzero"`
}

// SeedSpec is the specification of a Seed.
type SeedSpec struct {
	// Backup says where the etcd backups of Shoots go. Without it, there are none.
	Backup *SeedBackup `json:"backup,omitempty"`
	// DNS says how DNS records are made.
	DNS SeedDNS `json:"dns,omitzero"`
	// Networks holds the address ranges of the seed cluster.
	//
	// Pitfall: Without pods and services the gardenlet starts, but its Seed is refused. A ManagedSeed takes them from its
	// Shoot.
	//
	// Pitfall: The ranges must not overlap each other, 240.0.0.0/8 to 244.0.0.0/8 or fd8f:6d53:b97a:1::/96.
	Networks SeedNetworks `json:"networks,omitzero"`
	// Provider says where the seed cluster runs.
	//
	// Pitfall: Without type and region the gardenlet starts, but its Seed is refused. A ManagedSeed takes them from its
	// Shoot.
	Provider SeedProvider `json:"provider,omitzero"`
	// Taints keeps away the Shoots that do not tolerate them.
	Taints []SeedTaint `json:"taints,omitempty"`
	// Volume holds settings for persistent volumes. Its contents are not checked.
	Volume *runtime.RawExtension `json:"volume,omitempty"`
	// Settings holds the Seed's switches. Only topologyAwareRouting.enabled and the names in loadBalancerServices.zones
	// are checked.
	//
	// Pitfall: Both need at least two zones in provider.zones.
	Settings *runtime.RawExtension `json:"settings,omitempty"`
	// Ingress configures the ingress of the seed's own endpoints.
	//
	// Pitfall: Without it the gardenlet starts, but its Seed is refused. A ManagedSeed derives it from its Shoot.
	Ingress *SeedIngress `json:"ingress,omitempty"`
	// AccessRestrictions lists the restrictions that the Seed meets.
	AccessRestrictions []AccessRestriction `json:"accessRestrictions,omitempty"`
	// Extensions lists the Seed's extensions. The entries are not checked.
	Extensions []runtime.RawExtension `json:"extensions,omitempty" since:"1.116"`
	// Resources lists the objects that extensions can refer to. The entries are not checked.
	Resources []runtime.RawExtension `json:"resources,omitempty" since:"1.116"`
}

// SeedBackup says where etcd backups go.
type SeedBackup struct {
	// Provider is the type of the object store's provider.
	Provider string `json:"provider,omitempty"`
	// ProviderConfig is passed to that provider's extension. Its contents are not checked.
	ProviderConfig *runtime.RawExtension `json:"providerConfig,omitempty"`
	// Region is the region of the bucket.
	//
	// Pitfall: It is required if the provider is not that of the Seed.
	Region *string `json:"region,omitempty"`
	// SecretRef is the Secret with the credentials for the object store.
	SecretRef *corev1.SecretReference `json:"secretRef,omitempty" until:"1.122"`
	// CredentialsRef is the Secret or, from Gardener 1.128, the WorkloadIdentity for the object store.
	CredentialsRef *corev1.ObjectReference `json:"credentialsRef,omitempty" since:"1.118"`
}

// SeedDNS says how DNS records are made.
type SeedDNS struct {
	// Provider makes the records of the ingress domain.
	Provider *SeedDNSProvider `json:"provider,omitempty"`
	// Internal is the domain under which Gardener itself reaches Shoots.
	//
	// Pitfall: It is required from Gardener 1.135, also in a ManagedSeed.
	Internal *SeedDomain `json:"internal,omitempty" since:"1.127"`
	// Defaults lists the domains for Shoots that bring none.
	Defaults []SeedDomain `json:"defaults,omitempty" since:"1.131"`
}

// SeedDNSProvider makes the records of the ingress domain.
type SeedDNSProvider struct {
	// Type is the type of the DNS provider.
	Type string `json:"type,omitempty"`
	// SecretRef is the Secret with its credentials.
	SecretRef *corev1.SecretReference `json:"secretRef,omitempty" until:"1.138"`
	// CredentialsRef is the Secret or the WorkloadIdentity for it.
	CredentialsRef *corev1.ObjectReference `json:"credentialsRef,omitempty" since:"1.135"`
}

// SeedDomain is a domain for Shoots, with the provider that serves it.
type SeedDomain struct {
	// Type is the type of the DNS provider.
	Type string `json:"type,omitempty"`
	// Domain is the name of the domain.
	Domain string `json:"domain,omitempty"`
	// Zone is the provider's identifier of the hosted zone.
	Zone *string `json:"zone,omitempty"`
	// CredentialsRef is the Secret or, from Gardener 1.135, the WorkloadIdentity for the provider.
	CredentialsRef *corev1.ObjectReference `json:"credentialsRef,omitempty"`
}

// SeedNetworks holds the address ranges of a seed cluster.
type SeedNetworks struct {
	// Nodes is the CIDR of the nodes.
	Nodes *string `json:"nodes,omitempty"`
	// Pods is the CIDR of the pods.
	Pods string `json:"pods,omitempty"`
	// Services is the CIDR of the Services. For IPv4 it is no wider than /8.
	Services string `json:"services,omitempty"`
	// ShootDefaults holds the ranges for Shoots that name none.
	//
	// Pitfall: They must not overlap the seed's own ranges. From Gardener 1.132, that holds only for IPv6.
	ShootDefaults *ShootNetworks `json:"shootDefaults,omitempty"`
	// BlockCIDRs lists ranges that control planes must not reach.
	BlockCIDRs []string `json:"blockCIDRs,omitempty"`
	// IPFamilies lists IPv4, IPv6 or both. Without any, all ranges must be IPv4.
	IPFamilies []string `json:"ipFamilies,omitempty"`
}

// ShootNetworks holds default address ranges of Shoots.
type ShootNetworks struct {
	// Pods is the CIDR of the pods.
	Pods *string `json:"pods,omitempty"`
	// Services is the CIDR of the Services.
	Services *string `json:"services,omitempty"`
}

// SeedProvider says where a seed cluster runs.
type SeedProvider struct {
	// Type is the type of the infrastructure.
	Type string `json:"type,omitempty"`
	// ProviderConfig is passed to that provider's extension. Its contents are not checked.
	ProviderConfig *runtime.RawExtension `json:"providerConfig,omitempty"`
	// Region is the cluster's region.
	Region string `json:"region,omitempty"`
	// Zones lists the cluster's zones, each once.
	Zones []string `json:"zones,omitempty"`
}

// SeedTaint keeps away the Shoots that do not tolerate it.
type SeedTaint struct {
	// Key is the taint's key.
	Key string `json:"key,omitempty"`
	// Value is the taint's value.
	Value *string `json:"value,omitempty"`
}

// SeedIngress configures the ingress of a seed's own endpoints.
type SeedIngress struct {
	// Domain is the domain under which they are reached. It needs dns.provider.
	Domain string `json:"domain,omitempty"`
	// Controller configures the ingress controller.
	Controller IngressController `json:"controller,omitzero"`
}

// IngressController configures a seed's ingress controller.
type IngressController struct {
	// Kind is the kind of controller, which must be nginx.
	Kind string `json:"kind,omitempty"`
	// ProviderConfig holds the controller's settings. Its contents are not checked.
	ProviderConfig *runtime.RawExtension `json:"providerConfig,omitempty"`
}

// AccessRestriction is a restriction that a Seed meets.
type AccessRestriction struct {
	// Name is what Shoots call it.
	Name string `json:"name,omitempty"`
}
