package v1alpha1

import (
	"k8s.io/apimachinery/pkg/api/resource"
)

// Logging configures the logging stacks.
type Logging struct {
	// Enabled turns logging on.
	//
	// Pitfall: Unless it is true, the logging stacks are deleted, whatever the sections below say.
	Enabled *bool `json:"enabled,omitempty"`
	// Vali configures the log store Vali.
	Vali *Vali `json:"vali,omitempty"`
	// VictoriaLogs configures the log store VictoriaLogs.
	VictoriaLogs *VictoriaLogs `json:"victoriaLogs,omitempty" since:"1.137"`
	// ShootNodeLogging configures the collection of logs from the nodes of Shoots.
	ShootNodeLogging *ShootNodeLogging `json:"shootNodeLogging,omitempty"`
	// ShootEventLogging configures the logging of Shoots' events.
	ShootEventLogging *ShootEventLogging `json:"shootEventLogging,omitempty"`
}

// Vali configures the log store of that name.
type Vali struct {
	// Enabled turns Vali on.
	//
	// Default: the value of logging.enabled
	//
	// Pitfall: It does not replace logging.enabled.
	Enabled *bool `json:"enabled,omitempty"`
	// Garden configures the instance in the seed's namespace garden.
	Garden *LogStore `json:"garden,omitempty"`
}

// VictoriaLogs configures the log store of that name.
type VictoriaLogs struct {
	// Enabled turns VictoriaLogs on.
	//
	// Default: the value of logging.enabled
	//
	// Pitfall: It does nothing without logging.enabled and the feature gate VictoriaLogsBackend.
	Enabled *bool `json:"enabled,omitempty"`
	// Garden configures the instance in the seed's namespace garden.
	Garden *LogStore `json:"garden,omitempty"`

	// EnabledByDefault tells validation that it was defaulting that turned Enabled on.
	EnabledByDefault bool `json:"-"`
}

// LogStore configures one instance of a log store.
type LogStore struct {
	// Storage is the size of its volume.
	Storage *resource.Quantity `json:"storage,omitempty"`
}

// ShootNodeLogging configures the collection of logs from nodes.
type ShootNodeLogging struct {
	// ShootPurposes lists the purposes of the Shoots whose nodes send logs.
	//
	// Pitfall: Anything but evaluation, testing, development, infrastructure or production matches no Shoot.
	ShootPurposes []string `json:"shootPurposes,omitempty"`
}

// ShootEventLogging configures the logging of events.
type ShootEventLogging struct {
	// Enabled turns it on.
	//
	// Default: the value of logging.enabled
	Enabled *bool `json:"enabled,omitempty"`
}

// Monitoring configures the monitoring stacks.
type Monitoring struct {
	// Shoot configures those of Shoots.
	Shoot *ShootMonitoring `json:"shoot,omitempty"`
}

// ShootMonitoring configures the monitoring stacks of Shoots.
type ShootMonitoring struct {
	// Enabled turns them on.
	Enabled *bool `json:"enabled,omitempty"`
	// RemoteWrite sends their metrics to another store.
	RemoteWrite *RemoteWrite `json:"remoteWrite,omitempty"`
	// ExternalLabels lists labels to add to the metrics that leave a Prometheus.
	ExternalLabels map[string]string `json:"externalLabels,omitempty"`
}

// RemoteWrite says where metrics are sent.
type RemoteWrite struct {
	// URL is the address of the receiver.
	//
	// Pitfall: An empty one is passed on to each Prometheus.
	URL string `json:"url"`
	// Keep lists the metrics to send. Without any, all are sent.
	Keep []string `json:"keep,omitempty"`
}
