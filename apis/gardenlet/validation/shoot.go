package validation

import (
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	common "github.com/trellis/trellis/apis/component/controlplane/validation"
	"github.com/trellis/trellis/apis/gardenlet"
)

const (
	// The bounds of dnsEntryTTLSeconds.
	leastTTL, mostTTL = 30, 600
	// stateJitter is how far a backup of a ShootState can be moved forward.
	stateJitter = 15 * time.Minute
)

func shoot(r *component.Report, path *field.Path, c *gardenlet.ShootController, host Host) {
	validatedWorkers(r, path, *c.ConcurrentSyncs)
	// Gardener reports this at progressReporterPeriod, which no file has.
	passesValidation(r, path.Child("progressReportPeriod"), c.ProgressReportPeriod)
	if retry := path.Child("retryDuration"); passesValidation(r, retry, c.RetryDuration) && c.RetryDuration.Duration == 0 {
		r.Add(component.Harmful, retry, c.RetryDuration.Duration,
			"is 0s, so the first error makes a Shoot Failed, and a Failed Shoot is not reconciled again")
	}
	if sync := path.Child("syncPeriod"); passesValidation(r, sync, c.SyncPeriod) && !*c.ReconcileInMaintenanceOnly {
		class := component.Harmful
		if host.mayHaveParent() {
			// The parent may confine reconciliations to the maintenance window, which needs no period.
			class = component.Suspicious
		}
		period(r, class, sync, c.SyncPeriod.Duration, "a Shoot")
	}
	if ttl := *c.DNSEntryTTLSeconds; ttl < leastTTL || ttl > mostTTL {
		r.Refuse(path.Child("dnsEntryTTLSeconds"), ttl, "must be from %d to %d", leastTTL, mostTTL)
	}
}

func shootCare(r *component.Report, path *field.Path, c *gardenlet.ShootCareController) {
	validatedWorkers(r, path, *c.ConcurrentSyncs)
	if passesValidation(r, path.Child("syncPeriod"), c.SyncPeriod) {
		common.CarePeriod(r, path, c.SyncPeriod.Duration)
	}
	stale, stalePath := c.StaleExtensionHealthChecks, path.Child("staleExtensionHealthChecks")
	passesValidation(r, stalePath.Child("threshold"), stale.Threshold)
	if stale.DisabledByDefault && !*stale.Enabled {
		r.Add(component.Suspicious, stalePath, nil,
			"lacks enabled, so it turns off the check for stale health reports, which runs without this section")
	}
	passesValidation(r, path.Child("managedResourceProgressingThreshold"), c.ManagedResourceProgressingThreshold)
	for i, threshold := range c.ConditionThresholds {
		passesValidation(r, path.Child("conditionThresholds").Index(i).Child("duration"), &threshold.Duration)
	}
	common.Thresholds(r, path, c.ConditionThresholds, "APIServerAvailable", "ControlPlaneHealthy",
		"ObservabilityComponentsHealthy", "SystemComponentsHealthy", "EveryNodeReady", "BackupBucketsReady")
}

func shootState(r *component.Report, path *field.Path, c *gardenlet.ShootStateController, host Host) {
	switch {
	case host.runsInShoot():
		// The gardenlet of a ManagedSeed never runs this controller.
	case *c.ConcurrentSyncs <= 0:
		r.Add(component.Noteworthy, path.Child("concurrentSyncs"), *c.ConcurrentSyncs,
			"is %d, which turns the periodic backup of ShootStates off", *c.ConcurrentSyncs)
	case c.SyncPeriod.Duration < stateJitter:
		r.Add(component.Harmful, path.Child("syncPeriod"), c.SyncPeriod.Duration,
			"is under the 15m by which each backup is moved at random, so one falls into the past and that Shoot gets no more")
	}
}
