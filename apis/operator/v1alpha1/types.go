package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	baseconfig "k8s.io/component-base/config/v1alpha1"

	controlplanev1alpha1 "github.com/trellis/trellis/apis/component/controlplane/v1alpha1"
	componentv1alpha1 "github.com/trellis/trellis/apis/component/v1alpha1"
)

// OperatorConfiguration is the configuration file of gardener-operator.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type OperatorConfiguration struct {
	metav1.TypeMeta `json:",inline"`

	// RuntimeClientConnection configures the client for the cluster that the operator runs in.
	RuntimeClientConnection baseconfig.ClientConnectionConfiguration `json:"runtimeClientConnection"`
	// VirtualClientConnection configures the client for the virtual garden's API server.
	//
	// Pitfall: Its kubeconfig is ignored. Only the rates and the content types are used.
	VirtualClientConnection baseconfig.ClientConnectionConfiguration `json:"virtualClientConnection"`
	// LeaderElection makes sure that only one replica works at a time.
	LeaderElection *baseconfig.LeaderElectionConfiguration `json:"leaderElection,omitempty"`
	// LogLevel is the least severe level that is logged.
	LogLevel string `json:"logLevel" enum:"debug,info,error"`
	// LogFormat is the format of log lines.
	LogFormat string `json:"logFormat" enum:"json,text"`
	// Server holds the listeners.
	Server ServerConfiguration `json:"server"`
	// Debugging holds the profiling switches.
	Debugging *baseconfig.DebuggingConfiguration `json:"debugging,omitempty"`
	// FeatureGates turns features on or off by name.
	//
	// Pitfall: A gate of another component or release makes the process exit, even if it is set to false. So does
	// turning off a locked one.
	//
	// Pitfall: RemoveVali deletes the garden's Vali if VictoriaLogsBackend is on, and does nothing otherwise.
	FeatureGates map[string]bool `json:"featureGates,omitempty"`
	// Controllers holds a section for each controller.
	Controllers ControllerConfiguration `json:"controllers"`
	// NodeToleration says how long the garden's pods stay on a node that has a problem.
	NodeToleration *componentv1alpha1.NodeToleration `json:"nodeToleration,omitempty"`
}

// ServerConfiguration holds the operator's listeners.
type ServerConfiguration struct {
	// Webhooks is the listener for admission webhooks. The operator makes its certificate itself.
	//
	// Pitfall: With a negative port it listens on 9443, where its Service does not point.
	Webhooks componentv1alpha1.Server `json:"webhooks"`
	// HealthProbes is the listener for /healthz and /readyz.
	//
	// Pitfall: The kubelet's probes cannot reach a loopback bindAddress.
	HealthProbes *componentv1alpha1.Server `json:"healthProbes,omitempty"`
	// Metrics is the listener for /metrics, and for profiling if that is enabled.
	Metrics *componentv1alpha1.Server `json:"metrics,omitempty"`
}

// ControllerConfiguration holds a section for each controller.
type ControllerConfiguration struct {
	// Garden configures the controller that builds the garden.
	Garden GardenController `json:"garden"`
	// GardenCare configures the health checks of the garden.
	GardenCare GardenCareController `json:"gardenCare"`
	// GardenletDeployer configures the controller that installs the gardenlet of a Gardenlet for the first time.
	//
	// Pitfall: The operator refuses to start with fewer than 1 worker.
	GardenletDeployer componentv1alpha1.Controller `json:"gardenletDeployer"`
	// NetworkPolicy configures the controller that keeps the standard NetworkPolicies in namespaces.
	//
	// Pitfall: The operator refuses to start unless concurrentSyncs is written here.
	NetworkPolicy *controlplanev1alpha1.NetworkPolicyController `json:"networkPolicy,omitempty"`
	// VPAEvictionRequirements configures the controller that limits when autoscalers scale pods down.
	//
	// Pitfall: Its concurrentSyncs has no default, so one worker runs.
	VPAEvictionRequirements componentv1alpha1.Controller `json:"vpaEvictionRequirements"`
	// Extension configures the controller that installs Extensions.
	Extension componentv1alpha1.Controller `json:"extension"`
	// ExtensionCare configures the health checks of Extensions.
	ExtensionCare *ExtensionCareController `json:"extensionCare,omitempty" since:"1.117"`
	// ExtensionReference configures the controller that protects the objects that Extensions refer to.
	ExtensionReference *componentv1alpha1.Controller `json:"extensionReference,omitempty" since:"1.147"`
	// ExtensionRequired is the earlier name of extensionRequiredRuntime.
	ExtensionRequired *componentv1alpha1.Controller `json:"extensionRequired,omitempty" until:"1.110"`
	// ExtensionRequiredRuntime configures the controller that finds out which Extensions the runtime cluster needs.
	ExtensionRequiredRuntime *componentv1alpha1.Controller `json:"extensionRequiredRuntime,omitempty" since:"1.111"`
	// ExtensionRequiredVirtual configures the controller that finds out which Extensions the virtual garden needs.
	ExtensionRequiredVirtual *componentv1alpha1.Controller `json:"extensionRequiredVirtual,omitempty" since:"1.111"`
}

// GardenController configures the controller that builds the garden.
type GardenController struct {
	// ConcurrentSyncs is the number of workers.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty" minimum:"1"`
	// SyncPeriod is the interval of reconciliations, at least 15s.
	SyncPeriod *metav1.Duration `json:"syncPeriod,omitempty"`
	// ETCDConfig configures etcd-druid and the etcds of the virtual garden.
	ETCDConfig *controlplanev1alpha1.ETCDConfig `json:"etcdConfig,omitempty"`
}

// GardenCareController configures the health checks of the garden.
type GardenCareController struct {
	// SyncPeriod is the interval of the checks, at least 15s.
	SyncPeriod *metav1.Duration `json:"syncPeriod,omitempty"`
	// ConditionThresholds damps RuntimeComponentsHealthy, VirtualComponentsHealthy, VirtualGardenAPIServerAvailable and
	// ObservabilityComponentsHealthy.
	ConditionThresholds []controlplanev1alpha1.ConditionThreshold `json:"conditionThresholds,omitempty"`
}

// ExtensionCareController configures the health checks of Extensions.
type ExtensionCareController struct {
	// ConcurrentSyncs is the number of workers.
	//
	// Pitfall: 0 or less runs one worker. It does not turn the controller off.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty"`
	// SyncPeriod is the interval of the checks.
	//
	// Pitfall: The checks get half of it as their time limit. With 0s or less they time out and are not repeated.
	SyncPeriod *metav1.Duration `json:"syncPeriod,omitempty"`
	// ConditionThresholds damps ControllerInstallationsHealthy, RuntimeHealthy and AdmissionHealthy.
	//
	// Pitfall: Gardener's code calls the last two ExtensionHealthy and ExtensionAdmissionHealthy, which are ignored here.
	ConditionThresholds []controlplanev1alpha1.ConditionThreshold `json:"conditionThresholds,omitempty"`
}
