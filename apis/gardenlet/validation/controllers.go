package validation

import (
	"math"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	common "github.com/trellis/trellis/apis/component/controlplane/validation"
	shared "github.com/trellis/trellis/apis/component/validation"
	"github.com/trellis/trellis/apis/gardenlet"
)

const (
	// shortTimeLimit is too little for a reconciliation that renders and applies a chart.
	shortTimeLimit = 10 * time.Second
	// monitorPeriodSeconds is how old the controller manager lets a heartbeat get by default.
	monitorPeriodSeconds = 40
	// mostGraceHours is the longest grace period that fits a time.Duration.
	mostGraceHours = int(math.MaxInt64 / time.Hour)
	// leastTokenLifetime is the shortest for which Gardener's API server issues a token.
	leastTokenLifetime = 10 * time.Minute
)

func shootPurposes() []string {
	return []string{"evaluation", "testing", "development", "infrastructure", "production"}
}

func controllers(r *component.Report, path *field.Path, c *gardenlet.Controllers, host Host) {
	backupEntry(r, path.Child("backupEntry"), c.BackupEntry)
	validatedWorkers(r, path.Child("bastion"), *c.Bastion.ConcurrentSyncs)
	shoot(r, path.Child("shoot"), c.Shoot, host)
	shootCare(r, path.Child("shootCare"), c.ShootCare)
	managedSeed(r, path.Child("managedSeed"), c.ManagedSeed)
	validatedWorkers(r, path.Child("networkPolicy"), *c.NetworkPolicy.ConcurrentSyncs)
	common.NamespaceSelectors(r, path.Child("networkPolicy"), c.NetworkPolicy)
	workloadIdentity(r, path.Child("tokenRequestorWorkloadIdentity"), c.TokenRequestorWorkloadIdentity)

	extensionCare := path.Child("controllerInstallationCare")
	shared.Workers(r, extensionCare, c.ControllerInstallationCare.ConcurrentSyncs)
	common.CarePeriod(r, extensionCare, c.ControllerInstallationCare.SyncPeriod.Duration)
	limitingPeriod(r, path.Child("gardenlet", "syncPeriod"), c.Gardenlet.SyncPeriod.Duration, "the Gardenlet")
	period(r, component.Harmful, path.Child("seed", "syncPeriod"), c.Seed.SyncPeriod.Duration, "the Seed")
	heartbeat(r, path.Child("seed"), c.Seed)
	common.CarePeriod(r, path.Child("seedCare"), c.SeedCare.SyncPeriod.Duration)
	common.Thresholds(r, path.Child("seedCare"), c.SeedCare.ConditionThresholds, "SeedSystemComponentsHealthy",
		"EmergencyStopShootReconciliations")
	shootState(r, path.Child("shootState"), c.ShootState, host)

	plain := func(name string, section *component.Controller) {
		if section != nil {
			shared.Workers(r, path.Child(name), section.ConcurrentSyncs)
		}
	}
	plain("backupBucket", c.BackupBucket)
	plain("controllerInstallation", c.ControllerInstallation)
	plain("controllerInstallationRequired", c.ControllerInstallationRequired)
	plain("shootStatus", c.ShootStatus)
	plain("tokenRequestor", c.TokenRequestor)
	plain("vpaEvictionRequirements", c.VPAEvictionRequirements)
	shared.CacheSyncTimeout(r, path, c.CacheSyncTimeout)
}

// validatedWorkers checks a concurrentSyncs that Gardener refuses if it is negative.
func validatedWorkers(r *component.Report, section *field.Path, count int) {
	shared.NotNegative(r, component.Invalid, section.Child("concurrentSyncs"), count)
	if count == 0 {
		shared.Workers(r, section, &count)
	}
}

// passesValidation refuses a negative duration, and says whether there is one that is left to judge.
func passesValidation(r *component.Report, path *field.Path, value *metav1.Duration) bool {
	if value == nil {
		return false
	}
	shared.NotNegative(r, component.Invalid, path, value.Duration)
	return value.Duration >= 0
}

// period checks the interval at which an object is reconciled.
func period(r *component.Report, class component.Class, path *field.Path, value time.Duration, object string) {
	if value <= 0 {
		r.Add(class, path, value, "is %v, so %s is not reconciled periodically, and drift is never repaired", value, object)
	}
}

// limitingPeriod checks a period that is also the time limit of one reconciliation.
func limitingPeriod(r *component.Report, path *field.Path, value time.Duration, object string) {
	period(r, component.Harmful, path, value, object)
	if value > 0 && value < shortTimeLimit {
		r.Add(component.Suspicious, path, value,
			"is under %v and is also the time limit of one reconciliation, which may then never finish", shortTimeLimit)
	}
}

func backupEntry(r *component.Report, path *field.Path, c *gardenlet.BackupEntryController) {
	const atOnce = "so the etcd backups of a deleted Shoot are removed at once"
	shared.Workers(r, path, c.ConcurrentSyncs)
	hours := *c.DeletionGracePeriodHours
	hoursPath, purposes := path.Child("deletionGracePeriodHours"), path.Child("deletionGracePeriodShootPurposes")
	switch wrapped := time.Duration(hours) * time.Hour; {
	case hours <= 0 && len(c.DeletionGracePeriodShootPurposes) > 0:
		refuseAgainst(r, purposes, hoursPath, c.DeletionGracePeriodShootPurposes, "needs a deletionGracePeriodHours above 0")
	case hours == 0 && c.HoursWereNegative:
		r.Add(component.Harmful, hoursPath, hours, `is negative, which becomes 0 and not "forever", %s`, atOnce)
	case hours > mostGraceHours && wrapped < time.Hour:
		r.Add(component.Harmful, hoursPath, hours, "is above %d and overflows, %s", mostGraceHours, atOnce)
	case hours > mostGraceHours:
		r.Add(component.Suspicious, hoursPath, hours, "is above %d and overflows, so backups are kept for only %d hours",
			mostGraceHours, int64(wrapped/time.Hour))
	}
	for i, purpose := range c.DeletionGracePeriodShootPurposes {
		shared.OneOf(r, purposes.Index(i), purpose, shootPurposes()...)
	}
}

func heartbeat(r *component.Report, path *field.Path, c *gardenlet.SeedController) {
	const restarts = "/healthz fails and the pod is restarted again and again"
	seconds := shared.Setting[int32]{
		Path: path.Child("leaseResyncSeconds"), Value: *c.LeaseResyncSeconds, Default: gardenlet.DefaultLeaseResyncSeconds,
	}
	misses := shared.Setting[int32]{
		Path:  path.Child("leaseResyncMissThreshold"),
		Value: *c.LeaseResyncMissThreshold, Default: gardenlet.DefaultLeaseResyncMissThreshold,
	}
	if seconds.Value <= 0 {
		r.Add(component.Harmful, seconds.Path, seconds.Value, "is %d, so the heartbeat stops, %s", seconds.Value, restarts)
	}
	if misses.Value <= 0 {
		r.Add(component.Harmful, misses.Path, misses.Value, "is %d, so %s", misses.Value, restarts)
	}
	// Gardener multiplies the two in 32 bits.
	switch grace := seconds.Value * misses.Value; {
	case seconds.Value <= 0 || misses.Value <= 0:
	case grace < seconds.Value:
		const overflows = "overflows when multiplied by"
		shared.Conflict(r, component.Harmful, misses, overflows, seconds, overflows, restarts)
	case seconds.Value >= monitorPeriodSeconds:
		r.Add(component.Suspicious, seconds.Path, seconds.Value,
			"is not below the controller manager's default monitorPeriod of %ds, so the Seed flaps to Unknown "+
				"unless that is raised", monitorPeriodSeconds)
	}
}

func managedSeed(r *component.Report, path *field.Path, c *gardenlet.ManagedSeedController) {
	validatedWorkers(r, path, *c.ConcurrentSyncs)
	if sync := path.Child("syncPeriod"); passesValidation(r, sync, c.SyncPeriod) {
		limitingPeriod(r, sync, c.SyncPeriod.Duration, "a ManagedSeed")
	}
	wait := path.Child("waitSyncPeriod")
	if passesValidation(r, wait, c.WaitSyncPeriod) && c.WaitSyncPeriod.Duration == 0 {
		r.Add(component.Harmful, wait, c.WaitSyncPeriod.Duration,
			"is 0s, so a ManagedSeed that waits for its Shoot is not looked at again")
	}
	passesValidation(r, path.Child("syncJitterPeriod"), c.SyncJitterPeriod)
}

// tokenDurationRelease is the first release that reads tokenExpirationDuration as text, and not as nanoseconds.
const tokenDurationRelease = 139

func workloadIdentity(r *component.Report, section *field.Path, c *gardenlet.WorkloadIdentityController) {
	shared.Workers(r, section, c.ConcurrentSyncs)
	switch path, lifetime := section.Child("tokenExpirationDuration"), c.TokenExpirationDuration; {
	case lifetime == nil || !passesValidation(r, path, &metav1.Duration{Duration: lifetime.Duration}):
	case r.Release >= tokenDurationRelease && lifetime.IsNumber:
		r.Refuse(path, lifetime.Duration, "must be a duration such as 6h from %s", r.Product.Release(tokenDurationRelease))
	case r.Release < tokenDurationRelease && !lifetime.IsNumber && lifetime.Duration != gardenlet.DefaultTokenLifetime:
		r.Refuse(path, lifetime.Duration, "must not be written as a duration before %s",
			r.Product.Release(tokenDurationRelease))
	case lifetime.Duration < leastTokenLifetime:
		r.Add(component.Harmful, path, lifetime.Duration,
			"is under 10m, so Gardener's API server refuses every request for a WorkloadIdentity's token")
	}
}
