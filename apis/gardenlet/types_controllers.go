package gardenlet

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/component/controlplane"
)

// Controllers holds a section for each controller.
type Controllers struct {
	CacheSyncTimeout               *metav1.Duration
	BackupBucket                   *component.Controller
	BackupEntry                    *BackupEntryController
	Bastion                        *component.Controller
	ControllerInstallation         *component.Controller
	ControllerInstallationCare     *ControllerInstallationCareController
	ControllerInstallationRequired *component.Controller
	Gardenlet                      *SelfUpgradeController
	Seed                           *SeedController
	SeedCare                       *SeedCareController
	Shoot                          *ShootController
	ShootCare                      *ShootCareController
	ShootState                     *ShootStateController
	ShootStatus                    *component.Controller
	NetworkPolicy                  *controlplane.NetworkPolicyController
	ManagedSeed                    *ManagedSeedController
	TokenRequestor                 *component.Controller
	TokenRequestorWorkloadIdentity *WorkloadIdentityController
	VPAEvictionRequirements        *component.Controller
}

// BackupEntryController configures the controller of BackupEntries.
type BackupEntryController struct {
	ConcurrentSyncs                  *int
	DeletionGracePeriodHours         *int
	DeletionGracePeriodShootPurposes []string

	HoursWereNegative bool
}

// ControllerInstallationCareController configures the health checks of extensions.
type ControllerInstallationCareController struct {
	ConcurrentSyncs *int
	SyncPeriod      *metav1.Duration
}

// SelfUpgradeController configures the gardenlet's updates of itself.
type SelfUpgradeController struct {
	SyncPeriod *metav1.Duration
}

// SeedController configures the reconciliation of the Seed, and the heartbeat.
type SeedController struct {
	SyncPeriod               *metav1.Duration
	LeaseResyncSeconds       *int32
	LeaseResyncMissThreshold *int32
}

// SeedCareController configures the health checks of the Seed.
type SeedCareController struct {
	SyncPeriod          *metav1.Duration
	ConditionThresholds []controlplane.ConditionThreshold
}

// ManagedSeedController configures the controller that turns Shoots into Seeds.
type ManagedSeedController struct {
	ConcurrentSyncs  *int
	SyncPeriod       *metav1.Duration
	WaitSyncPeriod   *metav1.Duration
	SyncJitterPeriod *metav1.Duration
	JitterUpdates    *bool
}

// WorkloadIdentityController configures the renewal of tokens of WorkloadIdentities.
type WorkloadIdentityController struct {
	ConcurrentSyncs         *int
	TokenExpirationDuration *component.DurationOrNumber
}
