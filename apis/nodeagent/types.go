package nodeagent

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	baseconfig "k8s.io/component-base/config"

	"github.com/trellis/trellis/apis/component"
)

// NodeAgentConfiguration is the configuration file of gardener-node-agent.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type NodeAgentConfiguration struct { //nolint:revive // The name is Gardener's.
	metav1.TypeMeta

	ClientConnection baseconfig.ClientConnectionConfiguration
	LogLevel         string
	LogFormat        string
	Server           ServerConfiguration
	Debugging        *baseconfig.DebuggingConfiguration
	FeatureGates     map[string]bool
	APIServer        APIServer
	Bootstrap        *BootstrapConfiguration
	Controllers      ControllerConfiguration
}

// ServerConfiguration holds the listeners.
type ServerConfiguration struct {
	HealthProbes *component.Server
	Metrics      *component.Server
}

// APIServer says how a new node reaches the Shoot's API server.
type APIServer struct {
	Server   string
	CABundle string
	CAFile   string
}

// BootstrapConfiguration configures what is done once, when the agent is installed.
type BootstrapConfiguration struct {
	KubeletDataVolumeSize *int64
}

// ControllerConfiguration holds a section for each controller.
type ControllerConfiguration struct {
	OperatingSystemConfig OperatingSystemConfigControllerConfig
	Token                 TokenControllerConfig
	SystemdUnitCheck      SystemdUnitCheckControllerConfig
}

// OperatingSystemConfigControllerConfig configures the controller that applies the node's files and units.
type OperatingSystemConfigControllerConfig struct {
	SyncPeriod        *metav1.Duration
	SecretName        string
	KubernetesVersion *string
}

// TokenControllerConfig configures the controller that copies tokens.
type TokenControllerConfig struct {
	SyncConfigs []TokenSecretSyncConfig
	SyncPeriod  *metav1.Duration
}

// TokenSecretSyncConfig is one token to copy.
type TokenSecretSyncConfig struct {
	SecretName string
	Path       string
}

// SystemdUnitCheckControllerConfig configures the check of systemd units.
type SystemdUnitCheckControllerConfig struct {
	SyncPeriod     *metav1.Duration
	StuckThreshold *metav1.Duration
}
