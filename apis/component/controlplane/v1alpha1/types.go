package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ConditionThreshold damps one condition.
type ConditionThreshold struct {
	// Type is the condition's type.
	//
	// Pitfall: A type that the controller does not maintain is ignored. Of two entries for one type, the last counts.
	Type string `json:"type"`
	// Duration is how long a failing condition stays Progressing before it turns False.
	Duration metav1.Duration `json:"duration"`
}

// NetworkPolicyController configures the controller that keeps the standard NetworkPolicies in namespaces.
type NetworkPolicyController struct {
	// ConcurrentSyncs is the number of workers.
	//
	// Pitfall: The operator has no default for it and needs at least 1. In the gardenlet, 0 runs one worker.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty" minimum:"0"`
	// AdditionalNamespaceSelectors selects further namespaces that get the policies.
	AdditionalNamespaceSelectors []metav1.LabelSelector `json:"additionalNamespaceSelectors,omitempty"`
}

// ETCDConfig configures etcd-druid and the etcds that it runs.
type ETCDConfig struct {
	// ETCDController configures etcd-druid's main controller.
	ETCDController *ETCDController `json:"etcdController,omitempty"`
	// CustodianController has no effect: it is not passed on to etcd-druid.
	CustodianController *CustodianController `json:"custodianController,omitempty"`
	// BackupCompactionController configures the jobs that fold delta snapshots into a full one.
	BackupCompactionController *BackupCompactionController `json:"backupCompactionController,omitempty"`
	// BackupLeaderElection configures how the backup sidecars of an etcd cluster find their leader.
	BackupLeaderElection *ETCDBackupLeaderElection `json:"backupLeaderElection,omitempty"`
	// FeatureGates turns features of etcd-druid on or off: UseEtcdWrapper and, from Gardener 1.139, UpgradeEtcdVersion.
	//
	// Pitfall: Gardener passes them on unchecked. etcd-druid exits on any other name, or if UseEtcdWrapper is false.
	// In Gardener 1.116 to 1.123 it exits on UseEtcdWrapper too, and in 1.124 to 1.136 it ignores all gates.
	FeatureGates map[string]bool `json:"featureGates,omitempty"`
	// DeltaSnapshotRetentionPeriod is how long delta snapshots before the latest full one are kept.
	//
	// Pitfall: Only the gardenlet reads it.
	DeltaSnapshotRetentionPeriod *metav1.Duration `json:"deltaSnapshotRetentionPeriod,omitempty"`
}

// ETCDController configures etcd-druid's main controller.
type ETCDController struct {
	// Workers is the number of workers.
	//
	// Pitfall: With 0 or less, etcd-druid exits and no etcd is created or updated.
	Workers *int64 `json:"workers,omitempty" minimum:"1"`
}

// CustodianController is a section that nothing reads.
type CustodianController struct {
	// Workers is unused.
	//
	// Pitfall: Changing it does nothing. The workers of etcd-druid are set in etcdController.
	Workers *int64 `json:"workers,omitempty"`
}

// BackupCompactionController configures the compaction of snapshots.
type BackupCompactionController struct {
	// Workers is the number of workers.
	//
	// Pitfall: With 0 or less, etcd-druid exits if compaction is on.
	Workers *int64 `json:"workers,omitempty"`
	// EnableBackupCompaction turns compaction on.
	EnableBackupCompaction *bool `json:"enableBackupCompaction,omitempty"`
	// EventsThreshold is the number of etcd events after which a job starts.
	//
	// Pitfall: If it is negative, etcd-druid exits if compaction is on.
	EventsThreshold *int64 `json:"eventsThreshold,omitempty"`
	// ActiveDeadlineDuration is the time limit of a job.
	//
	// Pitfall: If it is negative, etcd-druid exits if compaction is on.
	ActiveDeadlineDuration *metav1.Duration `json:"activeDeadlineDuration,omitempty"`
	// MetricsScrapeWaitDuration is how long a finished job waits for its metrics to be scraped.
	//
	// Pitfall: If it is negative, etcd-druid exits if compaction is on.
	MetricsScrapeWaitDuration *metav1.Duration `json:"metricsScrapeWaitDuration,omitempty"`
}

// ETCDBackupLeaderElection configures the leader election of backup sidecars.
type ETCDBackupLeaderElection struct {
	// ReelectionPeriod is the interval at which a sidecar asks whether its member leads.
	ReelectionPeriod *metav1.Duration `json:"reelectionPeriod,omitempty"`
	// EtcdConnectionTimeout is the time limit of that question.
	EtcdConnectionTimeout *metav1.Duration `json:"etcdConnectionTimeout,omitempty"`
}
