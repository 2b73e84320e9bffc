package validation

import (
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/validation"
	"github.com/trellis/trellis/apis/controllermanager"
)

func bastion(r *component.Report, path *field.Path, c *controllermanager.BastionControllerConfiguration) {
	shared.Workers(r, path, c.ConcurrentSyncs)
	if lifetime := c.MaxLifetime.Duration; lifetime <= 0 {
		r.Add(component.Harmful, path.Child("maxLifetime"), lifetime,
			`is %v, so every Bastion is deleted at once; it does not mean "unlimited"`, lifetime)
	}
}

func event(r *component.Report, path *field.Path, c *controllermanager.EventControllerConfiguration) {
	if c == nil {
		return
	}
	shared.Workers(r, path, c.ConcurrentSyncs)
	if ttl := c.TTLNonShootEvents.Duration; ttl <= 0 {
		r.Add(component.Suspicious, path.Child("ttlNonShootEvents"), ttl,
			`is %v, so every Event that is not about a Shoot is deleted at once; it does not mean "keep forever"`, ttl)
	}
}

func shootQuota(r *component.Report, path *field.Path, c *controllermanager.ShootQuotaControllerConfiguration) {
	shared.Workers(r, path, c.ConcurrentSyncs)
	consequence := ", so a Shoot that expires later is not deleted until a restart"
	if c.SyncPeriod.Duration == 0 && r.Release < controllermanager.ShootQuotaDefaultRelease {
		consequence = ", the default before Gardener " + component.ReleaseName(controllermanager.ShootQuotaDefaultRelease) +
			consequence
	}
	period(r, path.Child("syncPeriod"), c.SyncPeriod.Duration, component.Harmful, consequence)
}

func shootHibernation(
	r *component.Report, path *field.Path, c controllermanager.ShootHibernationControllerConfiguration,
) {
	shared.Workers(r, path, c.ConcurrentSyncs)
	path = path.Child("triggerDeadlineDuration")
	switch deadline := c.TriggerDeadlineDuration.Duration; {
	case deadline <= 0:
		r.Add(component.Harmful, path, deadline,
			`is %v, so no hibernation schedule ever fires; it does not mean "no deadline"`, deadline)
	case deadline < time.Second:
		r.Add(component.Suspicious, path, deadline,
			"is under 1s, so schedules are missed: the controller wakes 100ms late by design")
	case deadline > 7*24*time.Hour:
		r.Add(component.Suspicious, path, deadline, "is above 168h, but the controller never looks back more than 7 days")
	}
}

func shootRetry(r *component.Report, path *field.Path, c *controllermanager.ShootRetryControllerConfiguration) {
	shared.Workers(r, path, c.ConcurrentSyncs)
	if wait := c.RetryPeriod.Duration; wait <= 0 {
		r.Add(component.Suspicious, path.Child("retryPeriod"), wait,
			"is %v, so retries hit a provider that is already rate limiting at once, and without jitter", wait)
	}
	actsAsZero(r, path.Child("retryJitterPeriod"), c.RetryJitterPeriod.Duration)
}

func managedSeedSet(r *component.Report, path *field.Path, c *controllermanager.ManagedSeedSetControllerConfiguration) {
	shared.Workers(r, path, c.ConcurrentSyncs)
	actsAsZero(r, path.Child("maxShootRetries"), *c.MaxShootRetries)
	consequence := ", so there is no periodic resync"
	if c.SyncPeriod.Duration == 0 {
		consequence = ", the default once the section is written (30m without it)" + consequence
	}
	period(r, path.Child("syncPeriod"), c.SyncPeriod.Duration, component.Suspicious, consequence)
}

// shootState checks the only worker count that Gardener validates.
func shootState(r *component.Report, path *field.Path, c *controllermanager.ControllerConfiguration) {
	switch {
	case c == nil:
	case *c.ConcurrentSyncs < 0:
		shared.NotNegative(r, component.Invalid, path.Child("concurrentSyncs"), *c.ConcurrentSyncs)
	default:
		shared.Workers(r, path, c.ConcurrentSyncs)
	}
}
