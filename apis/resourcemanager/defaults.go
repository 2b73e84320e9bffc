package resourcemanager

import (
	"time"

	"github.com/trellis/trellis/apis/component"
)

// Defaults that validation names or compares with.
const (
	DefaultResourceClass = "resources"
	DefaultMaxDelay      = 5 * time.Minute
)

// DefaultPorts returns the ports of listeners that name none.
func DefaultPorts() component.Ports {
	return component.Ports{Webhooks: 9449, HealthProbes: 8081, Metrics: 8080}
}
