package validation

import (
	"math"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/validation"
	"github.com/trellis/trellis/apis/controllermanager"
)

const (
	day = 24 * time.Hour
	// maxDays is the most days that fit in a time.Duration.
	maxDays = int(math.MaxInt64 / day)
)

func project(r *component.Report, path *field.Path, c *controllermanager.ProjectControllerConfiguration) {
	shared.Workers(r, path, c.ConcurrentSyncs)
	period(r, path.Child("staleSyncPeriod"), c.StaleSyncPeriod.Duration, component.Suspicious,
		", so stale Projects are only looked for on updates and restarts, and the clean-up stalls")
	staleDays(r, path, c)
	quotas(r, path.Child("quotas"), c.Quotas)
}

func staleDays(r *component.Report, path *field.Path, c *controllermanager.ProjectControllerConfiguration) {
	lifetime := shared.Setting[int]{Path: path.Child("minimumLifetimeDays"), Value: *c.MinimumLifetimeDays}
	grace := shared.Setting[int]{
		Path: path.Child("staleGracePeriodDays"), Value: *c.StaleGracePeriodDays,
		Default: controllermanager.DefaultStaleGracePeriodDays,
	}
	expiration := shared.Setting[int]{
		Path: path.Child("staleExpirationTimeDays"), Value: *c.StaleExpirationTimeDays,
		Default: controllermanager.DefaultStaleExpirationTimeDays,
	}

	for _, days := range []shared.Setting[int]{lifetime, grace, expiration} {
		if days.Value > maxDays {
			r.Add(component.Harmful, days.Path, days.Value,
				"is above %d, so it overflows to %d days and Projects can be deleted far earlier than meant",
				maxDays, int(time.Duration(days.Value)*day/day))
		}
	}
	actsAsZero(r, lifetime.Path, lifetime.Value)
	actsAsZero(r, grace.Path, grace.Value)
	if lifetime.Value == 0 {
		r.Add(component.Noteworthy, lifetime.Path, 0,
			"is 0, so empty Projects are stale at once, even new or recently active ones")
	}
	switch {
	case expiration.Value <= 0:
		r.Add(component.Harmful, expiration.Path, expiration.Value,
			`is %d, so a stale Project is deleted as soon as the grace period ends; it does not mean "never"`, expiration.Value)
	case expiration.Value <= grace.Value && grace.Value <= maxDays:
		shared.Conflict(r, component.Suspicious, expiration, "is not above", grace, "is not below",
			"the deletion date is already due when it is announced and owners get no notice")
	}
}
