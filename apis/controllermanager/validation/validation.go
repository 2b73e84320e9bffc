// Package validation checks the configuration of gardener-controller-manager.
package validation

import (
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/validation"
	"github.com/trellis/trellis/apis/controllermanager"
)

// Configuration reports the problems of a defaulted configuration, in Gardener's order.
func Configuration(r *component.Report, config *controllermanager.ControllerManagerConfiguration) {
	shared.ClientConnection(r, field.NewPath("gardenClientConnection"), config.GardenClientConnection,
		component.DefaultRates())
	shared.LeaderElection(r, field.NewPath("leaderElection"), config.LeaderElection)
	shared.Logging(r, config.LogLevel, config.LogFormat)
	controllers(r, field.NewPath("controllers"), &config.Controllers)
	shared.Server(r, field.NewPath("server"), config.Server, controllermanager.DefaultPorts())
	shared.Debugging(r, field.NewPath("debugging"), config.Debugging)
	shared.FeatureGates(r, field.NewPath("featureGates"), config.FeatureGates, controllermanager.Gates())
}

func controllers(r *component.Report, path *field.Path, c *controllermanager.ControllerManagerControllerConfiguration) {
	bastion(r, path.Child("bastion"), c.Bastion)
	event(r, path.Child("event"), c.Event)
	project(r, path.Child("project"), c.Project)
	seed(r, path.Child("seed"), c.Seed)
	seedCheck(r, path.Child("seedExtensionsCheck"), c.SeedExtensionsCheck, "ExtensionsReady")
	seedCheck(r, path.Child("seedBackupBucketsCheck"), c.SeedBackupBucketsCheck, "BackupBucketsReady")
	shared.Workers(r, path.Child("shootMaintenance"), c.ShootMaintenance.ConcurrentSyncs)
	shootQuota(r, path.Child("shootQuota"), c.ShootQuota)
	shootHibernation(r, path.Child("shootHibernation"), c.ShootHibernation)
	shootRetry(r, path.Child("shootRetry"), c.ShootRetry)
	managedSeedSet(r, path.Child("managedSeedSet"), c.ManagedSeedSet)
	shootState(r, path.Child("shootState"), c.ShootState)

	plain := func(name string, section *controllermanager.ControllerConfiguration) {
		// A section is missing when it is newer than the release.
		if section != nil {
			shared.Workers(r, path.Child(name), section.ConcurrentSyncs)
		}
	}
	plain("certificateSigningRequest", c.CertificateSigningRequest)
	plain("cloudProfile", c.CloudProfile)
	plain("namespacedCloudProfile", c.NamespacedCloudProfile)
	plain("controllerDeployment", c.ControllerDeployment)
	plain("controllerDeploymentReference", c.ControllerDeploymentReference)
	plain("controllerRegistration", c.ControllerRegistration)
	plain("exposureClass", c.ExposureClass)
	plain("quota", c.Quota)
	plain("secretBinding", c.SecretBinding)
	plain("credentialsBinding", c.CredentialsBinding)
	plain("seedReference", c.SeedReference)
	plain("shootReference", c.ShootReference)
	plain("shootConditions", c.ShootConditions)
	plain("shootStatusLabel", c.ShootStatusLabel)
	plain("shootMigration", c.ShootMigration)

	shared.CacheSyncTimeout(r, path, c.CacheSyncTimeout)
}

// From the first of these releases to the last, a period that is not positive is an expired deadline.
const (
	firstExpiredDeadlineRelease = 68
	lastExpiredDeadlineRelease  = 131
)

// period checks an interval that is also the timeout of one reconciliation. The class and the consequence are those
// of an interval that is not positive.
func period(r *component.Report, path *field.Path, value time.Duration, class component.Class, consequence string) {
	switch {
	case value >= time.Second:
	case value > 0:
		r.Add(component.Suspicious, path, value,
			"is under 1s and is also the timeout of one reconciliation, so the controller spins and its requests are cancelled")
	case firstExpiredDeadlineRelease <= r.Release && r.Release <= lastExpiredDeadlineRelease:
		r.Add(component.Harmful, path, value,
			"is %v%s; in Gardener %s it is also an expired deadline, so all API writes of the controller fail",
			value, consequence, component.ReleaseName(r.Release))
	default:
		r.Add(class, path, value, "is %v%s", value, consequence)
	}
}

func actsAsZero[T int | time.Duration](r *component.Report, path *field.Path, value T) {
	if value < 0 {
		r.Add(component.Suspicious, path, value, "is negative, which acts as 0")
	}
}
