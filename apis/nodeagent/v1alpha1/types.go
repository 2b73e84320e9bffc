package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	baseconfig "k8s.io/component-base/config/v1alpha1"

	componentv1alpha1 "github.com/trellis/trellis/apis/component/v1alpha1"
)

// NodeAgentConfiguration is the configuration file of gardener-node-agent.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type NodeAgentConfiguration struct {
	metav1.TypeMeta `json:",inline"`

	// ClientConnection configures the client for the Shoot's API server.
	//
	// Pitfall: Without kubeconfig, qps and burst apply only to the agent's first request for a certificate.
	ClientConnection baseconfig.ClientConnectionConfiguration `json:"clientConnection"`
	// LogLevel is the least severe level that is logged.
	LogLevel string `json:"logLevel" enum:"debug,info,error"`
	// LogFormat is the format of log lines.
	LogFormat string `json:"logFormat" enum:"json,text"`
	// Server holds the listeners.
	Server ServerConfiguration `json:"server"`
	// Debugging holds the profiling switches.
	Debugging *baseconfig.DebuggingConfiguration `json:"debugging,omitempty"`
	// FeatureGates turns features on or off by name: AllAlpha, AllBeta and, until Gardener 1.123, NodeAgentAuthorizer.
	//
	// Pitfall: Any other name, such as a gate of the gardenlet, makes the process exit, even if it is set to false.
	FeatureGates map[string]bool `json:"featureGates,omitempty"`
	// APIServer says how a new node reaches the Shoot's API server.
	APIServer APIServer `json:"apiServer"`
	// Bootstrap configures what is done once, when the agent is installed.
	Bootstrap *BootstrapConfiguration `json:"bootstrap,omitempty"`
	// Controllers holds a section for each controller.
	Controllers ControllerConfiguration `json:"controllers"`
}

// ServerConfiguration holds the listeners.
type ServerConfiguration struct {
	// HealthProbes is the listener for /healthz and /readyz.
	HealthProbes *componentv1alpha1.Server `json:"healthProbes,omitempty"`
	// Metrics is the listener for /metrics, and for profiling if that is enabled.
	Metrics *componentv1alpha1.Server `json:"metrics,omitempty"`
}

// APIServer says how a new node reaches the Shoot's API server.
type APIServer struct {
	// Server is its URL.
	//
	// Pitfall: Without it, the kubelet's bootstrap kubeconfig has no server and a new node cannot join.
	Server string `json:"server"`
	// CABundle holds the certificates that the API server is verified with, in base64.
	//
	// Pitfall: Without it, the kubelet's bootstrap kubeconfig has no CA and a new node cannot join.
	CABundle string `json:"caBundle,omitempty" until:"1.146"`
	// CAFile is the path of the certificates that the API server is verified with.
	//
	// Pitfall: A caBundle does not stand in for it. The kubelet's bootstrap kubeconfig then has no CA.
	CAFile string `json:"caFile" since:"1.147"`
}

// BootstrapConfiguration configures what is done once, when the agent is installed.
type BootstrapConfiguration struct {
	// KubeletDataVolumeSize is the exact size in bytes of the blank disk that is to hold /var/lib/kubelet.
	//
	// Pitfall: If no blank disk has that size, as with 0 or a number of GiB, the bootstrap fails.
	//
	// Pitfall: The first blank disk of that size is formatted.
	KubeletDataVolumeSize *int64 `json:"kubeletDataVolumeSize,omitempty"`
}

// ControllerConfiguration holds a section for each controller.
type ControllerConfiguration struct {
	// OperatingSystemConfig configures the controller that applies the node's files and units.
	OperatingSystemConfig OperatingSystemConfigControllerConfig `json:"operatingSystemConfig"`
	// Token configures the controller that copies tokens from Secrets to files.
	Token TokenControllerConfig `json:"token"`
	// SystemdUnitCheck configures the controller that maintains the Node condition SystemdUnitsReady.
	SystemdUnitCheck SystemdUnitCheckControllerConfig `json:"systemdUnitCheck,omitzero" since:"1.141"`
}

// OperatingSystemConfigControllerConfig configures the controller that applies the node's files and units.
type OperatingSystemConfigControllerConfig struct {
	// SyncPeriod is the pause between reconciliations. It must be at least 15s.
	SyncPeriod *metav1.Duration `json:"syncPeriod,omitempty"`
	// SecretName names the Secret in kube-system that holds the OperatingSystemConfig. It is required.
	SecretName string `json:"secretName"`
	// KubernetesVersion is the version of the kubelet, such as 1.34.2. It is required.
	//
	// Pitfall: The agent refuses to start with a version that its release of Gardener does not support.
	KubernetesVersion *string `json:"kubernetesVersion"`
}

// TokenControllerConfig configures the controller that copies tokens.
type TokenControllerConfig struct {
	// SyncConfigs lists the tokens to copy.
	SyncConfigs []TokenSecretSyncConfig `json:"syncConfigs,omitempty"`
	// SyncPeriod is the pause between copies. It must be at least 15s.
	SyncPeriod *metav1.Duration `json:"syncPeriod,omitempty"`
}

// TokenSecretSyncConfig is one token to copy.
type TokenSecretSyncConfig struct {
	// SecretName names the Secret in kube-system that holds the token. It is required.
	//
	// Pitfall: If two entries name one Secret, only the last one's path is written.
	SecretName string `json:"secretName"`
	// Path is the file to write. It is required, and no two entries may have the same.
	//
	// Pitfall: No folder is created, and a relative path starts at the agent's working folder.
	//
	// Pitfall: Whatever is there is overwritten, even the agent's own kubeconfig.
	Path string `json:"path"`
}

// SystemdUnitCheckControllerConfig configures the check of systemd units.
type SystemdUnitCheckControllerConfig struct {
	// SyncPeriod is the pause between checks. It must be at least 15s.
	SyncPeriod *metav1.Duration `json:"syncPeriod,omitempty"`
	// StuckThreshold is how long a unit may be starting or stopping until it counts as stuck. It must be at least 30s.
	StuckThreshold *metav1.Duration `json:"stuckThreshold,omitempty"`
}
