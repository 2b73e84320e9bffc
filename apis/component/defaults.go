package component

import "time"

// Defaults that all components share. Validation names them when one of them causes a conflict.
const (
	DefaultLeaseDuration = 15 * time.Second
	DefaultRenewDeadline = 10 * time.Second
	DefaultRetryPeriod   = 2 * time.Second
)

// Ports holds a component's default ports.
type Ports struct {
	HealthProbes int
	Metrics      int
	// Webhooks is 0 for a component without any.
	Webhooks int
}

// Rates holds the default rate limits of a component's API clients.
type Rates struct {
	QPS   float32
	Burst int32
}

// DefaultRates returns those of most components.
func DefaultRates() Rates {
	return Rates{QPS: 50, Burst: 100}
}

// HighRates returns those of the operator and the resource manager.
func HighRates() Rates {
	return Rates{QPS: 100, Burst: 130}
}
