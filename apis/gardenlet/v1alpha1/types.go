package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	baseconfig "k8s.io/component-base/config/v1alpha1"

	controlplanev1alpha1 "github.com/trellis/trellis/apis/component/controlplane/v1alpha1"
	componentv1alpha1 "github.com/trellis/trellis/apis/component/v1alpha1"
)

// GardenletConfiguration is the configuration file of the gardenlet.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type GardenletConfiguration struct {
	metav1.TypeMeta `json:",inline"`

	// GardenClientConnection configures the client for the garden API server.
	//
	// Pitfall: Without kubeconfig or kubeconfigSecret the process exits, unless the environment variable
	// GARDEN_KUBECONFIG is set. That variable, and not KUBECONFIG, wins over this kubeconfig.
	GardenClientConnection *GardenClientConnection `json:"gardenClientConnection,omitempty"`
	// SeedClientConnection configures the client for the cluster that the gardenlet runs in.
	SeedClientConnection *baseconfig.ClientConnectionConfiguration `json:"seedClientConnection,omitempty"`
	// ShootClientConnection configures the clients for the API servers of Shoots.
	ShootClientConnection *baseconfig.ClientConnectionConfiguration `json:"shootClientConnection,omitempty"`
	// Controllers holds a section for each controller.
	Controllers *Controllers `json:"controllers,omitempty"`
	// Resources says how much the Seed can host.
	Resources *Resources `json:"resources,omitempty"`
	// LeaderElection makes sure that only one replica works at a time.
	//
	// Pitfall: Inside a Gardenlet or a ManagedSeed, leaderElect: true is refused unless all other fields are written too.
	LeaderElection *baseconfig.LeaderElectionConfiguration `json:"leaderElection,omitempty"`
	// LogLevel is the least severe level that is logged.
	LogLevel string `json:"logLevel" enum:"debug,info,error"`
	// LogFormat is the format of log lines.
	LogFormat string `json:"logFormat" enum:"json,text"`
	// Server holds the listeners.
	Server componentv1alpha1.ServerConfiguration `json:"server"`
	// Debugging holds the profiling switches.
	Debugging *baseconfig.DebuggingConfiguration `json:"debugging,omitempty"`
	// FeatureGates turns features on or off by name.
	//
	// Pitfall: A gate of another component or release makes the process exit, even if it is set to false. So does
	// turning off a locked one. Gardener's API server does not check the gates of a Gardenlet or a ManagedSeed.
	//
	// Pitfall: RemoveVali deletes each Vali if VictoriaLogsBackend is on, and does nothing otherwise.
	FeatureGates map[string]bool `json:"featureGates,omitempty"`
	// SeedConfig is the Seed that the gardenlet registers.
	//
	// Pitfall: Without it the process exits, unless it serves a self-hosted shoot in Gardener 1.129 or later.
	SeedConfig *SeedConfig `json:"seedConfig,omitempty"`
	// Logging configures the logging stacks of the seed and its Shoots.
	Logging *Logging `json:"logging,omitempty"`
	// SNI configures the default ingress gateway for the API servers of Shoots.
	SNI *SNI `json:"sni,omitempty"`
	// ETCDConfig configures etcd-druid and the etcds of Shoots.
	ETCDConfig *controlplanev1alpha1.ETCDConfig `json:"etcdConfig,omitempty"`
	// ExposureClassHandlers lists further ingress gateways, which Shoots choose through an ExposureClass.
	ExposureClassHandlers []ExposureClassHandler `json:"exposureClassHandlers,omitempty"`
	// Monitoring configures the monitoring stacks.
	Monitoring *Monitoring `json:"monitoring,omitempty"`
	// NodeToleration says how long the pods of control planes stay on a node that has a problem.
	NodeToleration *componentv1alpha1.NodeToleration `json:"nodeToleration,omitempty"`
}

// GardenClientConnection configures the client for the garden API server, and how it gets its credentials.
type GardenClientConnection struct {
	baseconfig.ClientConnectionConfiguration `json:",inline"`

	// GardenClusterAddress is the address of the garden that is given to the gardenlets of ManagedSeeds.
	GardenClusterAddress *string `json:"gardenClusterAddress,omitempty"`
	// GardenClusterCACert is the garden's certificate authority, in base64.
	GardenClusterCACert string `json:"gardenClusterCACert,omitempty" until:"1.142"`
	// BootstrapKubeconfig is the Secret with the credentials for requesting the first client certificate.
	//
	// Pitfall: It is used only together with kubeconfigSecret.
	BootstrapKubeconfig *corev1.SecretReference `json:"bootstrapKubeconfig,omitempty"`
	// KubeconfigSecret is the Secret in which the gardenlet keeps the kubeconfig that it has obtained.
	KubeconfigSecret *corev1.SecretReference `json:"kubeconfigSecret,omitempty"`
	// KubeconfigValidity says how long the client certificate lasts and when it is renewed.
	KubeconfigValidity *KubeconfigValidity `json:"kubeconfigValidity,omitempty"`
}

// KubeconfigValidity says how long the client certificate lasts and when it is renewed.
type KubeconfigValidity struct {
	// Validity is the lifetime to ask for, at least 10m. Without it, the signer decides.
	Validity *metav1.Duration `json:"validity,omitempty"`
	// AutoRotationJitterPercentageMin is the share of the lifetime after which renewal may start.
	AutoRotationJitterPercentageMin *int32 `json:"autoRotationJitterPercentageMin,omitempty" minimum:"1"`
	// AutoRotationJitterPercentageMax is the share of the lifetime by which renewal has started.
	//
	// Pitfall: It must be above the minimum, even where that is a default, so 60 alone is refused.
	AutoRotationJitterPercentageMax *int32 `json:"autoRotationJitterPercentageMax,omitempty" maximum:"100"`
}

// Resources says how much a Seed can host.
type Resources struct {
	// Capacity maps resources to their totals. The scheduler reads the key shoots.
	Capacity corev1.ResourceList `json:"capacity,omitempty"`
	// Reserved maps resources to the part of their capacity that Shoots cannot use.
	//
	// Pitfall: Each key needs a capacity that is at least as large.
	Reserved corev1.ResourceList `json:"reserved,omitempty"`
}

// SNI configures an ingress gateway.
type SNI struct {
	// Ingress says where the gateway runs.
	Ingress *SNIIngress `json:"ingress,omitempty"`
}

// SNIIngress says where an ingress gateway runs.
type SNIIngress struct {
	// ServiceName is the name of its Service.
	ServiceName *string `json:"serviceName,omitempty"`
	// ServiceExternalIP is an IP address to give its Service, where there is no load balancer.
	ServiceExternalIP *string `json:"serviceExternalIP,omitempty"`
	// Namespace is its namespace.
	//
	// Default: istio-ingress; for a handler, istio-ingress-handler- and its name
	Namespace *string `json:"namespace,omitempty"`
	// Labels lists the labels of its pods.
	//
	// Default: app=istio-ingressgateway, with istio=ingressgateway or, for a handler,
	// gardener.cloud/role=exposureclass-handler
	Labels map[string]string `json:"labels,omitempty"`
}

// ExposureClassHandler is an ingress gateway for the Shoots of some ExposureClasses.
type ExposureClassHandler struct {
	// Name is what an ExposureClass calls the handler, a DNS label.
	//
	// Pitfall: Of two handlers with one name, Shoots use the first.
	//
	// Pitfall: With more than 41 characters, the default namespace is too long to be created.
	Name string `json:"name"`
	// LoadBalancerService configures the gateway's Service.
	LoadBalancerService LoadBalancerService `json:"loadBalancerService"`
	// SNI configures the gateway.
	SNI *SNI `json:"sni,omitempty"`
}

// LoadBalancerService configures the Service of an ingress gateway.
type LoadBalancerService struct {
	// Annotations lists the annotations of the Service.
	Annotations map[string]string `json:"annotations"`
	// Class is the Service's loadBalancerClass.
	Class *string `json:"class,omitempty" since:"1.132"`
}
