package operator

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	baseconfig "k8s.io/component-base/config"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/component/controlplane"
)

// OperatorConfiguration is the configuration file of gardener-operator.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type OperatorConfiguration struct { //nolint:revive // The name is Gardener's.
	metav1.TypeMeta

	RuntimeClientConnection baseconfig.ClientConnectionConfiguration
	VirtualClientConnection baseconfig.ClientConnectionConfiguration
	LeaderElection          *baseconfig.LeaderElectionConfiguration
	LogLevel                string
	LogFormat               string
	Server                  ServerConfiguration
	Debugging               *baseconfig.DebuggingConfiguration
	FeatureGates            map[string]bool
	Controllers             ControllerConfiguration
	NodeToleration          *component.NodeToleration
}

// ServerConfiguration holds the operator's listeners.
type ServerConfiguration struct {
	Webhooks     component.Server
	HealthProbes *component.Server
	Metrics      *component.Server
}

// ControllerConfiguration holds a section for each controller.
type ControllerConfiguration struct {
	Garden                   GardenController
	GardenCare               GardenCareController
	GardenletDeployer        component.Controller
	NetworkPolicy            *controlplane.NetworkPolicyController
	VPAEvictionRequirements  component.Controller
	Extension                component.Controller
	ExtensionCare            *ExtensionCareController
	ExtensionReference       *component.Controller
	ExtensionRequired        *component.Controller
	ExtensionRequiredRuntime *component.Controller
	ExtensionRequiredVirtual *component.Controller
}

// GardenController configures the controller that builds the garden.
type GardenController struct {
	ConcurrentSyncs *int
	SyncPeriod      *metav1.Duration
	ETCDConfig      *controlplane.ETCDConfig
}

// GardenCareController configures the health checks of the garden.
type GardenCareController struct {
	SyncPeriod          *metav1.Duration
	ConditionThresholds []controlplane.ConditionThreshold
}

// ExtensionCareController configures the health checks of Extensions.
type ExtensionCareController struct {
	ConcurrentSyncs     *int
	SyncPeriod          *metav1.Duration
	ConditionThresholds []controlplane.ConditionThreshold
}
