package validation

import (
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	baseconfig "k8s.io/component-base/config"

	"github.com/trellis/trellis/apis/component"
)

// retryJitter is the factor by which client-go stretches retryPeriod.
const retryJitter = 1.2

// LeaderElection checks the timing and the lock of leader election.
func LeaderElection(r *component.Report, path *field.Path, election *baseconfig.LeaderElectionConfiguration) {
	if !election.LeaderElect {
		r.Add(component.Suspicious, path.Child("leaderElect"), false,
			"is false, so two pods work at once during a rollout or with several replicas")
		return
	}
	electionTiming(r, path, election)
	if election.ResourceLock != "leases" {
		r.Add(component.Harmful, path.Child("resourceLock"), election.ResourceLock,
			"is not leases, the only kind of lock that is left, so the process exits")
	}
	const noLock = "is not a DNS %s, so the lock cannot be created and the process idles"
	if len(validation.IsDNS1123Subdomain(election.ResourceName)) > 0 {
		r.Add(component.Harmful, path.Child("resourceName"), election.ResourceName, noLock, "subdomain")
	}
	if election.ResourceNamespace == "" {
		r.Add(r.InvalidSince(baseValidationRelease), path.Child("resourceNamespace"), "",
			"has no default and must be set unless leaderElect is false, or %s refuses to start", r.Product)
	} else if len(validation.IsDNS1123Label(election.ResourceNamespace)) > 0 {
		r.Add(component.Harmful, path.Child("resourceNamespace"), election.ResourceNamespace, noLock, "label")
	}
}

func electionTiming(r *component.Report, path *field.Path, election *baseconfig.LeaderElectionConfiguration) {
	lease := Setting[time.Duration]{
		path.Child("leaseDuration"), election.LeaseDuration.Duration, component.DefaultLeaseDuration,
	}
	renew := Setting[time.Duration]{
		path.Child("renewDeadline"), election.RenewDeadline.Duration, component.DefaultRenewDeadline,
	}
	retry := Setting[time.Duration]{path.Child("retryPeriod"), election.RetryPeriod.Duration, component.DefaultRetryPeriod}

	rejected := r.InvalidSince(baseValidationRelease)
	for _, setting := range []Setting[time.Duration]{lease, renew, retry} {
		if setting.Value <= 0 {
			r.Add(rejected, setting.Path, setting.Value, "must be above zero, or %s refuses to start", r.Product)
		}
	}
	// Gardener reports this at leaseDuration, whichever of the two was written.
	if lease.Value <= renew.Value {
		r.AddConflict(rejected, lease.Path, renew.Path, lease.Value,
			"(%v) must be above %s (%v), or %s refuses to start", lease, renew.Path, renew, r.Product)
	}
	if renew.Value > 0 && retry.Value > 0 && float64(renew.Value) <= retryJitter*float64(retry.Value) {
		Conflict(r, component.Harmful, renew, "is not above 1.2 times", retry, "times 1.2 is not below",
			"leader election cannot be set up and the process exits")
	}
	if lease.Value > 0 && lease.Value < time.Second {
		r.Add(component.Harmful, lease.Path, lease.Value,
			"is under 1s and is cut down to 0 whole seconds, so the Lease is refused and nobody leads")
	}
}
