package controllermanager

import (
	"time"

	"github.com/trellis/trellis/apis/component"
)

// Defaults that validation names when one of them causes a problem.
const (
	DefaultStaleGracePeriodDays    = 14
	DefaultStaleExpirationTimeDays = 90
	DefaultSeedMonitorPeriod       = 40 * time.Second
	DefaultSeedSyncPeriod          = 10 * time.Second
	// ShootMonitorFactor times monitorPeriod is the default of shootMonitorPeriod.
	ShootMonitorFactor = 5
	// ShootQuotaDefaultRelease is the first release in which shootQuota.syncPeriod has a default.
	ShootQuotaDefaultRelease = 68
)

// DefaultPorts returns the ports of listeners that name none.
func DefaultPorts() component.Ports {
	return component.Ports{HealthProbes: 2718, Metrics: 2719}
}

// Gates returns the component's feature gates.
func Gates() []component.Gate {
	return []component.Gate{{Name: "DisableNginxIngressInShoot", First: 142, Last: component.NewestRelease}}
}
