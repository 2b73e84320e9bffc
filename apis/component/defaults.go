package component

import "time"

// Defaults that all components share. Validation names them when one of them causes a conflict.
const (
	DefaultQPS           float32 = 50
	DefaultBurst         int32   = 100
	DefaultLeaseDuration         = 15 * time.Second
	DefaultRenewDeadline         = 10 * time.Second
	DefaultRetryPeriod           = 2 * time.Second
)

// Ports holds a component's default ports.
type Ports struct {
	HealthProbes int
	Metrics      int
}
