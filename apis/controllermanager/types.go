package controllermanager

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	baseconfig "k8s.io/component-base/config"

	"github.com/trellis/trellis/apis/component"
)

// ControllerManagerConfiguration is the configuration file of gardener-controller-manager.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type ControllerManagerConfiguration struct { //nolint:revive // The name is Gardener's.
	metav1.TypeMeta

	GardenClientConnection baseconfig.ClientConnectionConfiguration
	Controllers            ControllerManagerControllerConfiguration
	LeaderElection         *baseconfig.LeaderElectionConfiguration
	LogLevel               string
	LogFormat              string
	Server                 component.ServerConfiguration
	Debugging              *baseconfig.DebuggingConfiguration
	FeatureGates           map[string]bool
}

// ControllerManagerControllerConfiguration holds a section for each controller.
type ControllerManagerControllerConfiguration struct { //nolint:revive // The name is Gardener's.
	Bastion                       *BastionControllerConfiguration
	CertificateSigningRequest     *ControllerConfiguration
	CloudProfile                  *ControllerConfiguration
	NamespacedCloudProfile        *ControllerConfiguration
	ControllerDeployment          *ControllerConfiguration
	ControllerDeploymentReference *ControllerConfiguration
	ControllerRegistration        *ControllerConfiguration
	Event                         *EventControllerConfiguration
	ExposureClass                 *ControllerConfiguration
	Project                       *ProjectControllerConfiguration
	Quota                         *ControllerConfiguration
	SecretBinding                 *ControllerConfiguration
	CredentialsBinding            *ControllerConfiguration
	Seed                          *SeedControllerConfiguration
	SeedExtensionsCheck           *SeedCheckControllerConfiguration
	SeedBackupBucketsCheck        *SeedCheckControllerConfiguration
	SeedReference                 *ControllerConfiguration
	ShootMaintenance              ShootMaintenanceControllerConfiguration
	ShootQuota                    *ShootQuotaControllerConfiguration
	ShootHibernation              ShootHibernationControllerConfiguration
	ShootReference                *ControllerConfiguration
	ShootRetry                    *ShootRetryControllerConfiguration
	ShootConditions               *ControllerConfiguration
	ShootStatusLabel              *ControllerConfiguration
	ShootMigration                *ControllerConfiguration
	ManagedSeedSet                *ManagedSeedSetControllerConfiguration
	ShootState                    *ControllerConfiguration
	CacheSyncTimeout              *metav1.Duration
}

// ControllerConfiguration configures a controller that has no setting but its number of workers.
type ControllerConfiguration struct {
	ConcurrentSyncs *int
}

// BastionControllerConfiguration configures the Bastion controller.
type BastionControllerConfiguration struct {
	ConcurrentSyncs *int
	MaxLifetime     *metav1.Duration
}

// EventControllerConfiguration configures the Event controller.
type EventControllerConfiguration struct {
	ConcurrentSyncs   *int
	TTLNonShootEvents *metav1.Duration
}

// ProjectControllerConfiguration configures the Project controllers.
type ProjectControllerConfiguration struct {
	ConcurrentSyncs         *int
	MinimumLifetimeDays     *int
	Quotas                  []QuotaConfiguration
	StaleGracePeriodDays    *int
	StaleExpirationTimeDays *int
	StaleSyncPeriod         *metav1.Duration
}

// QuotaConfiguration is the default ResourceQuota of some Projects.
type QuotaConfiguration struct {
	Config          corev1.ResourceQuota
	ProjectSelector *metav1.LabelSelector
}

// SeedControllerConfiguration configures the Seed lifecycle controller.
type SeedControllerConfiguration struct {
	ConcurrentSyncs    *int
	MonitorPeriod      *metav1.Duration
	ShootMonitorPeriod *metav1.Duration
	SyncPeriod         *metav1.Duration
}

// SeedCheckControllerConfiguration configures a controller that maintains one condition of Seeds.
type SeedCheckControllerConfiguration struct {
	ConcurrentSyncs     *int
	SyncPeriod          *metav1.Duration
	ConditionThresholds []ConditionThreshold
}

// ConditionThreshold says how long a condition may be Progressing.
type ConditionThreshold struct {
	Type     string
	Duration metav1.Duration
}

// ShootMaintenanceControllerConfiguration configures the Shoot maintenance controller.
type ShootMaintenanceControllerConfiguration struct {
	ConcurrentSyncs                  *int
	EnableShootControlPlaneRestarter *bool
	EnableShootCoreAddonRestarter    *bool
}

// ShootQuotaControllerConfiguration configures the Shoot quota controller.
type ShootQuotaControllerConfiguration struct {
	ConcurrentSyncs *int
	SyncPeriod      *metav1.Duration
}

// ShootHibernationControllerConfiguration configures the Shoot hibernation controller.
type ShootHibernationControllerConfiguration struct {
	ConcurrentSyncs         *int
	TriggerDeadlineDuration *metav1.Duration
}

// ShootRetryControllerConfiguration configures the Shoot retry controller.
type ShootRetryControllerConfiguration struct {
	ConcurrentSyncs   *int
	RetryPeriod       *metav1.Duration
	RetryJitterPeriod *metav1.Duration
}

// ManagedSeedSetControllerConfiguration configures the ManagedSeedSet controller.
type ManagedSeedSetControllerConfiguration struct {
	ConcurrentSyncs *int
	MaxShootRetries *int
	SyncPeriod      metav1.Duration
}
