// Package validation checks the configuration of gardener-scheduler.
package validation

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	shared "github.com/trellis/trellis/apis/component/validation"
	"github.com/trellis/trellis/apis/scheduler"
)

// Configuration reports the problems of a defaulted configuration, in Gardener's order.
func Configuration(r *component.Report, config *scheduler.SchedulerConfiguration) {
	shared.ClientConnection(r, field.NewPath("clientConnection"), config.ClientConnection,
		component.DefaultRates())
	shared.LeaderElection(r, field.NewPath("leaderElection"), config.LeaderElection)
	schedulers(r, field.NewPath("schedulers"), config.Schedulers)
	shared.Logging(r, config.LogLevel, config.LogFormat)
	shared.Server(r, field.NewPath("server"), config.Server, scheduler.DefaultPorts())
	shared.Debugging(r, field.NewPath("debugging"), config.Debugging)
	shared.FeatureGates(r, field.NewPath("featureGates"), config.FeatureGates, scheduler.Gates())
}

func schedulers(r *component.Report, path *field.Path, config scheduler.SchedulerControllerConfiguration) {
	shared.NotNegative(r, component.Invalid, path.Child("backupBucket", "concurrentSyncs"),
		config.BackupBucket.ConcurrentSyncs)
	shared.NotNegative(r, component.Invalid, path.Child("shoot", "concurrentSyncs"), config.Shoot.ConcurrentSyncs)
	// Gardener reports this at schedulers.shoot.strategy, which no file has.
	shared.OneOf(r, path.Child("shoot", "candidateDeterminationStrategy"), config.Shoot.Strategy,
		string(scheduler.SameRegion), string(scheduler.MinimalDistance))
}
