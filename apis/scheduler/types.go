package scheduler

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	baseconfig "k8s.io/component-base/config"

	"github.com/trellis/trellis/apis/component"
)

// SchedulerConfiguration is the configuration file of gardener-scheduler.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type SchedulerConfiguration struct { //nolint:revive // The name is Gardener's.
	metav1.TypeMeta

	ClientConnection baseconfig.ClientConnectionConfiguration
	LeaderElection   *baseconfig.LeaderElectionConfiguration
	LogLevel         string
	LogFormat        string
	Server           component.ServerConfiguration
	Debugging        *baseconfig.DebuggingConfiguration
	Schedulers       SchedulerControllerConfiguration
	FeatureGates     map[string]bool
}

// SchedulerControllerConfiguration holds a section for each scheduler.
type SchedulerControllerConfiguration struct { //nolint:revive // The name is Gardener's.
	BackupBucket *BackupBucketSchedulerConfiguration
	Shoot        *ShootSchedulerConfiguration
}

// BackupBucketSchedulerConfiguration is a section that no controller reads.
type BackupBucketSchedulerConfiguration struct {
	ConcurrentSyncs int
}

// ShootSchedulerConfiguration configures the Shoot scheduler.
type ShootSchedulerConfiguration struct {
	ConcurrentSyncs int
	Strategy        CandidateDeterminationStrategy
}

// CandidateDeterminationStrategy is how the Seeds that a Shoot may go to are chosen.
type CandidateDeterminationStrategy string

// The strategies.
const (
	// SameRegion allows only Seeds in the Shoot's region.
	SameRegion CandidateDeterminationStrategy = "SameRegion"
	// MinimalDistance prefers the Seeds that are closest to the Shoot's region.
	MinimalDistance CandidateDeterminationStrategy = "MinimalDistance"
)
