package gardenlet

import (
	"k8s.io/apimachinery/pkg/api/resource"
)

// Logging configures the logging stacks.
type Logging struct {
	Enabled           *bool
	Vali              *Vali
	VictoriaLogs      *VictoriaLogs
	ShootNodeLogging  *ShootNodeLogging
	ShootEventLogging *ShootEventLogging
}

// Vali configures the log store of that name.
type Vali struct {
	Enabled *bool
	Garden  *LogStore
}

// VictoriaLogs configures the log store of that name.
type VictoriaLogs struct {
	Enabled *bool
	Garden  *LogStore

	EnabledByDefault bool
}

// LogStore configures one instance of a log store.
type LogStore struct {
	Storage *resource.Quantity
}

// ShootNodeLogging configures the collection of logs from nodes.
type ShootNodeLogging struct {
	ShootPurposes []string
}

// ShootEventLogging configures the logging of events.
type ShootEventLogging struct {
	Enabled *bool
}

// Monitoring configures the monitoring stacks.
type Monitoring struct {
	Shoot *ShootMonitoring
}

// ShootMonitoring configures the monitoring stacks of Shoots.
type ShootMonitoring struct {
	Enabled        *bool
	RemoteWrite    *RemoteWrite
	ExternalLabels map[string]string
}

// RemoteWrite says where metrics are sent.
type RemoteWrite struct {
	URL  string
	Keep []string
}
