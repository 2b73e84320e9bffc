package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	baseconfig "k8s.io/component-base/config/v1alpha1"

	componentv1alpha1 "github.com/trellis/trellis/apis/component/v1alpha1"
)

// ResourceManagerConfiguration is the configuration file of gardener-resource-manager.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type ResourceManagerConfiguration struct {
	metav1.TypeMeta `json:",inline"`

	// SourceClientConnection configures the client for the cluster that holds the ManagedResources.
	SourceClientConnection ClientConnection `json:"sourceClientConnection" mistakenAs:"clientConnection"`
	// TargetClientConnection configures the client for the cluster to which their objects are applied.
	TargetClientConnection *ClientConnection `json:"targetClientConnection,omitempty"`
	// LeaderElection makes sure that only one replica works at a time.
	//
	// Pitfall: resourceNamespace has no default here, and must be set unless leaderElect is false.
	LeaderElection baseconfig.LeaderElectionConfiguration `json:"leaderElection"`
	// Server holds the listeners.
	Server ServerConfiguration `json:"server"`
	// Debugging holds the profiling switches.
	Debugging *baseconfig.DebuggingConfiguration `json:"debugging,omitempty"`
	// LogLevel is the least severe level that is logged.
	LogLevel string `json:"logLevel" enum:"debug,info,error"`
	// LogFormat is the format of log lines.
	LogFormat string `json:"logFormat" enum:"json,text"`
	// Controllers holds a section for each controller.
	Controllers ResourceManagerControllerConfiguration `json:"controllers"`
	// Webhooks holds a section for each webhook.
	Webhooks ResourceManagerWebhookConfiguration `json:"webhooks"`
}

// ClientConnection configures an API client and its cache.
type ClientConnection struct {
	baseconfig.ClientConnectionConfiguration `json:",inline"`
	// Namespaces lists the namespaces that are watched. An empty list stands for all.
	//
	// Pitfall: Names are taken literally, so * matches no namespace.
	Namespaces []string `json:"namespaces,omitempty"`
	// CacheResyncPeriod is how often all cached objects are reconciled again. It must be at least 10s.
	CacheResyncPeriod *metav1.Duration `json:"cacheResyncPeriod,omitempty"`
}

// ServerConfiguration holds the listeners.
type ServerConfiguration struct {
	// Webhooks is the listener that the API server calls. It needs a certificate even if no webhook is on.
	//
	// Pitfall: A negative port becomes 9443, where the Service does not point.
	Webhooks componentv1alpha1.HTTPSServer `json:"webhooks"`
	// HealthProbes is the listener for /healthz and /readyz.
	//
	// Pitfall: The kubelet's probes cannot reach a loopback bindAddress.
	//
	// Pitfall: Port 8080 is taken by the metrics, unless they get another.
	HealthProbes *componentv1alpha1.Server `json:"healthProbes,omitempty"`
	// Metrics is the listener for /metrics, and for profiling if that is enabled.
	Metrics *componentv1alpha1.Server `json:"metrics,omitempty"`
}

// Switch turns a controller or a webhook on.
type Switch struct {
	// Enabled turns it on. The defaults of the other fields apply only then.
	//
	// Pitfall: Other settings in the section do not turn it on.
	Enabled *bool `json:"enabled"`
	// Defaulted records that Enabled was left out, which tells a forgotten switch from one that was turned off.
	Defaulted bool `json:"-"`
}
