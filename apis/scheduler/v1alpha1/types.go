package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	baseconfig "k8s.io/component-base/config/v1alpha1"

	componentv1alpha1 "github.com/trellis/trellis/apis/component/v1alpha1"
)

// SchedulerConfiguration is the configuration file of gardener-scheduler.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type SchedulerConfiguration struct {
	metav1.TypeMeta `json:",inline"`

	// ClientConnection configures the client for the garden API server.
	//
	// Pitfall: The controller manager calls this gardenClientConnection, which the scheduler ignores.
	ClientConnection baseconfig.ClientConnectionConfiguration `json:"clientConnection" mistakenAs:"gardenClientConnection"`
	// LeaderElection makes sure that only one replica works at a time.
	LeaderElection *baseconfig.LeaderElectionConfiguration `json:"leaderElection,omitempty"`
	// LogLevel is the least severe level that is logged.
	LogLevel string `json:"logLevel" enum:"debug,info,error"`
	// LogFormat is the format of log lines.
	LogFormat string `json:"logFormat" since:"1.29" enum:"json,text"`
	// Server holds the listeners.
	Server componentv1alpha1.ServerConfiguration `json:"server" fieldsSince:"1.29"`
	// Debugging holds the profiling switches.
	Debugging *baseconfig.DebuggingConfiguration `json:"debugging,omitempty" since:"1.31"`
	// Schedulers holds a section for each scheduler.
	Schedulers SchedulerControllerConfiguration `json:"schedulers"`
	// FeatureGates turns features on or off by name: AllAlpha, AllBeta and, until Gardener 1.57, HAControlPlanes.
	//
	// Pitfall: Any other name makes the process exit, even if it is set to false.
	FeatureGates map[string]bool `json:"featureGates,omitempty" since:"1.7"`
}

// SchedulerControllerConfiguration holds a section for each scheduler.
type SchedulerControllerConfiguration struct {
	// BackupBucket has no effect: no controller reads it.
	BackupBucket *BackupBucketSchedulerConfiguration `json:"backupBucket,omitempty"`
	// Shoot configures the scheduler that assigns Shoots to Seeds.
	Shoot *ShootSchedulerConfiguration `json:"shoot,omitempty"`
}

// BackupBucketSchedulerConfiguration is a section that no controller reads.
type BackupBucketSchedulerConfiguration struct {
	// ConcurrentSyncs is unused, but must not be negative.
	ConcurrentSyncs int `json:"concurrentSyncs" minimum:"0"`
}

// ShootSchedulerConfiguration configures the Shoot scheduler.
type ShootSchedulerConfiguration struct {
	// ConcurrentSyncs is the number of workers. 0 means the default.
	ConcurrentSyncs int `json:"concurrentSyncs" minimum:"0"`
	// Strategy is how the Seeds that a Shoot may go to are chosen.
	//
	// Pitfall: Gardener's error message calls this field strategy, but a key of that name is ignored.
	Strategy CandidateDeterminationStrategy `json:"candidateDeterminationStrategy" enum:"SameRegion,MinimalDistance" mistakenAs:"strategy"` //nolint:lll // A tag cannot be split.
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
