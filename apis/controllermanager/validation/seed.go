package validation

import (
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/validation"
	"github.com/trellis/trellis/apis/controllermanager"
)

const (
	// heartbeat is how often a gardenlet renews its Lease by default.
	heartbeat = 2 * time.Second
	// heartbeatSlack is the least monitorPeriod that survives a slow renewal.
	heartbeatSlack = 10 * time.Second
)

func seed(r *component.Report, path *field.Path, c *controllermanager.SeedControllerConfiguration) {
	shared.Workers(r, path, c.ConcurrentSyncs)
	sync := shared.Setting[time.Duration]{
		Path: path.Child("syncPeriod"), Value: c.SyncPeriod.Duration, Default: controllermanager.DefaultSeedSyncPeriod,
	}
	monitor := shared.Setting[time.Duration]{
		Path: path.Child("monitorPeriod"), Value: c.MonitorPeriod.Duration,
		Default: controllermanager.DefaultSeedMonitorPeriod,
	}
	period(r, sync.Path, sync.Value, component.Harmful,
		", so each Seed is checked only once and a dead gardenlet goes unnoticed")

	shootMonitor := c.ShootMonitorPeriod.Duration
	derived := shootMonitor == controllermanager.ShootMonitorFactor*monitor.Value
	switch {
	case monitor.Value <= 0:
		shoots := ""
		if derived {
			shoots = ", and their Shoots with them, as shootMonitorPeriod is 5 times this by default"
		}
		r.Add(component.Harmful, monitor.Path, monitor.Value,
			"is %v, so every heartbeat looks late and all Seeds flap to Unknown%s", monitor.Value, shoots)
	case monitor.Value <= heartbeat:
		r.Add(component.Suspicious, monitor.Path, monitor.Value,
			"is not above the %v between a gardenlet's heartbeats, so healthy Seeds flap to Unknown unless theirs are faster",
			heartbeat)
	case monitor.Value < heartbeatSlack:
		r.Add(component.Suspicious, monitor.Path, monitor.Value,
			"is under %v, so one slow heartbeat can turn a healthy Seed Unknown", heartbeatSlack)
	case monitor.Value < sync.Value:
		shared.Conflict(r, component.Suspicious, monitor, "is below", sync, "is above",
			"a dead gardenlet is noticed later than monitorPeriod suggests")
	}

	const together = "so Shoots become Unknown together with their Seed"
	switch {
	case shootMonitor > 0:
	case !derived:
		r.Add(component.Suspicious, path.Child("shootMonitorPeriod"), shootMonitor, "is %v, %s", shootMonitor, together)
	case monitor.Value > 0:
		r.AddConflict(component.Suspicious, monitor.Path, path.Child("shootMonitorPeriod"), monitor.Value,
			"is so long that 5 times it, the default of shootMonitorPeriod, overflows, %s", together)
	}
}

func seedCheck(
	r *component.Report, path *field.Path, c *controllermanager.SeedCheckControllerConfiguration, condition string,
) {
	shared.Workers(r, path, c.ConcurrentSyncs)
	period(r, path.Child("syncPeriod"), c.SyncPeriod.Duration, component.Suspicious,
		", so only events trigger the check and a Progressing condition may never turn bad")

	seen := false
	for i, threshold := range c.ConditionThresholds {
		switch entry := path.Child("conditionThresholds").Index(i); {
		case threshold.Type != condition:
			r.Add(component.Suspicious, entry.Child("type"), threshold.Type,
				"is not %s, the only condition of this controller, so the entry is ignored and damps nothing", condition)
		case seen:
			r.Add(component.Suspicious, entry.Child("type"), threshold.Type,
				"repeats an earlier entry, and only the first counts")
		case threshold.Duration.Duration < 0:
			r.Add(component.Suspicious, entry.Child("duration"), threshold.Duration.Duration,
				"is negative, so the condition is Progressing for a single pass and then turns bad")
		}
		seen = seen || threshold.Type == condition
	}
}
