package gardenlet

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// SeedConfig is the template of a Seed.
type SeedConfig struct {
	Metadata metav1.ObjectMeta
	Spec     SeedSpec
}

// SeedSpec is the specification of a Seed.
type SeedSpec struct {
	Backup             *SeedBackup
	DNS                SeedDNS
	Networks           SeedNetworks
	Provider           SeedProvider
	Taints             []SeedTaint
	Volume             *runtime.RawExtension
	Settings           *runtime.RawExtension
	Ingress            *SeedIngress
	AccessRestrictions []AccessRestriction
	Extensions         []runtime.RawExtension
	Resources          []runtime.RawExtension
}

// SeedBackup says where etcd backups go.
type SeedBackup struct {
	Provider       string
	ProviderConfig *runtime.RawExtension
	Region         *string
	SecretRef      *corev1.SecretReference
	CredentialsRef *corev1.ObjectReference
}

// SeedDNS says how DNS records are made.
type SeedDNS struct {
	Provider *SeedDNSProvider
	Internal *SeedDomain
	Defaults []SeedDomain
}

// SeedDNSProvider makes the records of the ingress domain.
type SeedDNSProvider struct {
	Type           string
	SecretRef      *corev1.SecretReference
	CredentialsRef *corev1.ObjectReference
}

// SeedDomain is a domain for Shoots, with the provider that serves it.
type SeedDomain struct {
	Type           string
	Domain         string
	Zone           *string
	CredentialsRef *corev1.ObjectReference
}

// SeedNetworks holds the address ranges of a seed cluster.
type SeedNetworks struct {
	Nodes         *string
	Pods          string
	Services      string
	ShootDefaults *ShootNetworks
	BlockCIDRs    []string
	IPFamilies    []string
}

// ShootNetworks holds default address ranges of Shoots.
type ShootNetworks struct {
	Pods     *string
	Services *string
}

// SeedProvider says where a seed cluster runs.
type SeedProvider struct {
	Type           string
	ProviderConfig *runtime.RawExtension
	Region         string
	Zones          []string
}

// SeedTaint keeps away the Shoots that do not tolerate it.
type SeedTaint struct {
	Key   string
	Value *string
}

// SeedIngress configures the ingress of a seed's own endpoints.
type SeedIngress struct {
	Domain     string
	Controller IngressController
}

// IngressController configures a seed's ingress controller.
type IngressController struct {
	Kind           string
	ProviderConfig *runtime.RawExtension
}

// AccessRestriction is a restriction that a Seed meets.
type AccessRestriction struct {
	Name string
}
