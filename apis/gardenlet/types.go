package gardenlet

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	baseconfig "k8s.io/component-base/config"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/component/controlplane"
)

// GardenletConfiguration is the configuration file of the gardenlet.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type GardenletConfiguration struct { //nolint:revive // The name is Gardener's.
	metav1.TypeMeta

	GardenClientConnection *GardenClientConnection
	SeedClientConnection   *baseconfig.ClientConnectionConfiguration
	ShootClientConnection  *baseconfig.ClientConnectionConfiguration
	Controllers            *Controllers
	Resources              *Resources
	LeaderElection         *baseconfig.LeaderElectionConfiguration
	LogLevel               string
	LogFormat              string
	Server                 component.ServerConfiguration
	Debugging              *baseconfig.DebuggingConfiguration
	FeatureGates           map[string]bool
	SeedConfig             *SeedConfig
	Logging                *Logging
	SNI                    *SNI
	ETCDConfig             *controlplane.ETCDConfig
	ExposureClassHandlers  []ExposureClassHandler
	Monitoring             *Monitoring
	NodeToleration         *component.NodeToleration
}

// GardenClientConnection configures the client for the garden API server, and how it gets its credentials.
type GardenClientConnection struct {
	baseconfig.ClientConnectionConfiguration

	GardenClusterAddress *string
	GardenClusterCACert  string
	BootstrapKubeconfig  *corev1.SecretReference
	KubeconfigSecret     *corev1.SecretReference
	KubeconfigValidity   *KubeconfigValidity
}

// KubeconfigValidity says how long the client certificate lasts and when it is renewed.
type KubeconfigValidity struct {
	Validity                        *metav1.Duration
	AutoRotationJitterPercentageMin *int32
	AutoRotationJitterPercentageMax *int32
}

// Resources says how much a Seed can host.
type Resources struct {
	Capacity corev1.ResourceList
	Reserved corev1.ResourceList
}

// SNI configures an ingress gateway.
type SNI struct {
	Ingress *SNIIngress
}

// SNIIngress says where an ingress gateway runs.
type SNIIngress struct {
	ServiceName       *string
	ServiceExternalIP *string
	Namespace         *string
	Labels            map[string]string
}

// ExposureClassHandler is an ingress gateway for the Shoots of some ExposureClasses.
type ExposureClassHandler struct {
	Name                string
	LoadBalancerService LoadBalancerService
	SNI                 *SNI
}

// LoadBalancerService configures the Service of an ingress gateway.
type LoadBalancerService struct {
	Annotations map[string]string
	Class       *string
}
