package controlplane

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ConditionThreshold damps one condition.
type ConditionThreshold struct {
	Type     string
	Duration metav1.Duration
}

// NetworkPolicyController configures the controller that keeps the standard NetworkPolicies in namespaces.
type NetworkPolicyController struct {
	ConcurrentSyncs              *int
	AdditionalNamespaceSelectors []metav1.LabelSelector
}

// ETCDConfig configures etcd-druid and the etcds that it runs.
type ETCDConfig struct {
	ETCDController               *ETCDController
	CustodianController          *CustodianController
	BackupCompactionController   *BackupCompactionController
	BackupLeaderElection         *ETCDBackupLeaderElection
	FeatureGates                 map[string]bool
	DeltaSnapshotRetentionPeriod *metav1.Duration
}

// ETCDController configures etcd-druid's main controller.
type ETCDController struct {
	Workers *int64
}

// CustodianController is a section that nothing reads.
type CustodianController struct {
	Workers *int64
}

// BackupCompactionController configures the compaction of snapshots.
type BackupCompactionController struct {
	Workers                   *int64
	EnableBackupCompaction    *bool
	EventsThreshold           *int64
	ActiveDeadlineDuration    *metav1.Duration
	MetricsScrapeWaitDuration *metav1.Duration
}

// ETCDBackupLeaderElection configures the leader election of backup sidecars.
type ETCDBackupLeaderElection struct {
	ReelectionPeriod      *metav1.Duration
	EtcdConnectionTimeout *metav1.Duration
}
