package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	controlplanev1alpha1 "github.com/trellis/trellis/apis/component/controlplane/v1alpha1"
	componentv1alpha1 "github.com/trellis/trellis/apis/component/v1alpha1"

	"github.com/trellis/trellis/apis/component"
)

// Controllers holds a section for each controller.
type Controllers struct {
	// CacheSyncTimeout is how long a controller waits for its caches at start.
	//
	// Pitfall: 0s or less means 2m, not "no limit".
	CacheSyncTimeout *metav1.Duration `json:"cacheSyncTimeout,omitempty" since:"1.147"`
	// BackupBucket configures the controller of BackupBuckets.
	BackupBucket *componentv1alpha1.Controller `json:"backupBucket,omitempty"`
	// BackupEntry configures the controller of BackupEntries, which hold the etcd backups of Shoots.
	BackupEntry *BackupEntryController `json:"backupEntry,omitempty"`
	// Bastion configures the controller of Bastions.
	Bastion *componentv1alpha1.Controller `json:"bastion,omitempty"`
	// ControllerInstallation configures the controller that installs extensions.
	ControllerInstallation *componentv1alpha1.Controller `json:"controllerInstallation,omitempty"`
	// ControllerInstallationCare configures the health checks of extensions.
	//
	// Pitfall: In a Gardenlet it needs both fields or neither, or the chart cannot be rendered.
	ControllerInstallationCare *ControllerInstallationCareController `json:"controllerInstallationCare,omitempty"`
	// ControllerInstallationRequired configures the controller that finds out which extensions are in use.
	ControllerInstallationRequired *componentv1alpha1.Controller `json:"controllerInstallationRequired,omitempty"`
	// Gardenlet configures the controller by which the gardenlet updates itself from its Gardenlet.
	Gardenlet *SelfUpgradeController `json:"gardenlet,omitempty"`
	// Seed configures the reconciliation of the Seed, and the heartbeat.
	Seed *SeedController `json:"seed,omitempty"`
	// SeedCare configures the health checks of the Seed.
	SeedCare *SeedCareController `json:"seedCare,omitempty"`
	// Shoot configures the reconciliation of Shoots.
	Shoot *ShootController `json:"shoot,omitempty"`
	// ShootCare configures the health checks of Shoots.
	ShootCare *ShootCareController `json:"shootCare,omitempty"`
	// ShootState configures the periodic backup of ShootStates, which does not run in a ManagedSeed.
	ShootState *ShootStateController `json:"shootState,omitempty"`
	// ShootStatus configures the controller that records the progress of in-place updates in Shoots.
	//
	// Pitfall: Its concurrentSyncs has no default, and the process panics at start without it. The chart writes 5.
	ShootStatus *componentv1alpha1.Controller `json:"shootStatus,omitempty" since:"1.118"`
	// NetworkPolicy configures the controller that keeps the standard NetworkPolicies in namespaces.
	NetworkPolicy *controlplanev1alpha1.NetworkPolicyController `json:"networkPolicy,omitempty"`
	// ManagedSeed configures the controller that turns Shoots into Seeds.
	ManagedSeed *ManagedSeedController `json:"managedSeed,omitempty"`
	// TokenRequestor configures the controller that renews tokens of the garden's ServiceAccounts.
	TokenRequestor *componentv1alpha1.Controller `json:"tokenRequestor,omitempty"`
	// TokenRequestorWorkloadIdentity configures the controller that renews tokens of WorkloadIdentities.
	TokenRequestorWorkloadIdentity *WorkloadIdentityController `json:"tokenRequestorWorkloadIdentity,omitempty"`
	// VPAEvictionRequirements configures the controller that limits when autoscalers scale pods down.
	VPAEvictionRequirements *componentv1alpha1.Controller `json:"vpaEvictionRequirements,omitempty"`
}

// BackupEntryController configures the controller of BackupEntries.
type BackupEntryController struct {
	// ConcurrentSyncs is the number of workers.
	//
	// Pitfall: 0 or less runs one worker. It does not turn the controller off.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty"`
	// DeletionGracePeriodHours is the number of hours for which the backups of a deleted Shoot are kept.
	//
	// Pitfall: No value means "forever". A negative one becomes 0, and more than 2562047 overflow, so that 9999999
	// also deletes the backups at once.
	DeletionGracePeriodHours *int `json:"deletionGracePeriodHours,omitempty" minimum:"0" maximum:"2562047"`
	// DeletionGracePeriodShootPurposes limits the grace period to Shoots with these purposes: evaluation, testing,
	// development, infrastructure or production.
	//
	// Pitfall: It is refused unless deletionGracePeriodHours is above 0.
	DeletionGracePeriodShootPurposes []string `json:"deletionGracePeriodShootPurposes,omitempty"`

	// HoursWereNegative tells validation that defaulting has replaced DeletionGracePeriodHours.
	HoursWereNegative bool `json:"-"`
}

// ControllerInstallationCareController configures the health checks of extensions.
type ControllerInstallationCareController struct {
	// ConcurrentSyncs is the number of workers.
	//
	// Pitfall: 0 or less runs one worker. It does not turn the controller off.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty"`
	// SyncPeriod is the interval of the checks.
	//
	// Pitfall: The checks get half of it as their time limit. With 0s or less they time out and are not repeated.
	SyncPeriod *metav1.Duration `json:"syncPeriod,omitempty"`
}

// SelfUpgradeController configures the gardenlet's updates of itself.
type SelfUpgradeController struct {
	// SyncPeriod is the interval of reconciliations.
	//
	// Pitfall: With 0s or less, none is repeated. It is also the time limit of one, so keep it at 10s or more.
	SyncPeriod *metav1.Duration `json:"syncPeriod,omitempty"`
}

// SeedController configures the reconciliation of the Seed, and the heartbeat.
type SeedController struct {
	// SyncPeriod is the interval of reconciliations.
	//
	// Pitfall: With 0s or less, none is repeated.
	SyncPeriod *metav1.Duration `json:"syncPeriod,omitempty"`
	// LeaseResyncSeconds is the number of seconds between heartbeats.
	//
	// Pitfall: With 0 or less, the heartbeat stops and /healthz fails.
	//
	// Pitfall: With 40 or more, the Seed flaps to Unknown unless the controller manager's monitorPeriod is raised.
	LeaseResyncSeconds *int32 `json:"leaseResyncSeconds,omitempty" minimum:"1"`
	// LeaseResyncMissThreshold is the number of missed heartbeats at which /healthz fails.
	//
	// Pitfall: With 0 or less, or so many that the time overflows, /healthz always fails and the pod is restarted.
	LeaseResyncMissThreshold *int32 `json:"leaseResyncMissThreshold,omitempty" minimum:"1"`
}

// SeedCareController configures the health checks of the Seed.
type SeedCareController struct {
	// SyncPeriod is the interval of the checks.
	//
	// Pitfall: The checks get half of it as their time limit. With 0s or less they time out and are not repeated.
	SyncPeriod *metav1.Duration `json:"syncPeriod,omitempty"`
	// ConditionThresholds damps SeedSystemComponentsHealthy and EmergencyStopShootReconciliations.
	ConditionThresholds []controlplanev1alpha1.ConditionThreshold `json:"conditionThresholds,omitempty"`
}

// ManagedSeedController configures the controller that turns Shoots into Seeds.
type ManagedSeedController struct {
	// ConcurrentSyncs is the number of workers.
	//
	// Pitfall: 0 runs one worker. It does not turn the controller off.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty" minimum:"0"`
	// SyncPeriod is the interval of reconciliations.
	//
	// Pitfall: With 0s, none is repeated. It is also the time limit of one, so keep it at 10s or more.
	SyncPeriod *metav1.Duration `json:"syncPeriod,omitempty"`
	// WaitSyncPeriod is the interval of reconciliations while a ManagedSeed waits for its Shoot.
	//
	// Pitfall: With 0s, a waiting ManagedSeed is not looked at again.
	WaitSyncPeriod *metav1.Duration `json:"waitSyncPeriod,omitempty"`
	// SyncJitterPeriod is the time over which reconciliations are spread after a start.
	SyncJitterPeriod *metav1.Duration `json:"syncJitterPeriod,omitempty"`
	// JitterUpdates also spreads the reconciliations that changes cause.
	JitterUpdates *bool `json:"jitterUpdates,omitempty"`
}

// WorkloadIdentityController configures the renewal of tokens of WorkloadIdentities.
type WorkloadIdentityController struct {
	// ConcurrentSyncs is the number of workers.
	//
	// Pitfall: 0 or less runs one worker. It does not turn the controller off.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty"`
	// TokenExpirationDuration is the lifetime to ask for.
	//
	// Pitfall: Under 10m, Gardener's API server refuses every request for a token.
	//
	// Pitfall: Gardener 1.137 and 1.138 cannot read a duration here, only a number of nanoseconds.
	TokenExpirationDuration *component.DurationOrNumber `json:"tokenExpirationDuration,omitempty" since:"1.137"`
}
