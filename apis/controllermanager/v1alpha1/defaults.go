package v1alpha1

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	shared "github.com/trellis/trellis/apis/component/v1alpha1"
	"github.com/trellis/trellis/apis/controllermanager"
)

const (
	defaultWorkers = 5
	// restarterDefaultRelease is the first release that restarts control planes unless told otherwise.
	restarterDefaultRelease = 77
)

// SetDefaults implements the interface component.Configuration. The generated defaulter is that of the newest release.
func (c *ControllerManagerConfiguration) SetDefaults(release int) {
	if release < controllermanager.ShootQuotaDefaultRelease {
		ensureDuration(&ensureSection(&c.Controllers.ShootQuota).SyncPeriod, 0)
	}
	restarter := c.Controllers.ShootMaintenance.EnableShootControlPlaneRestarter
	SetObjectDefaults_ControllerManagerConfiguration(c)
	if release < restarterDefaultRelease {
		c.Controllers.ShootMaintenance.EnableShootControlPlaneRestarter = restarter
	}
}

// SetDefaults_ControllerManagerConfiguration fills in what all components have.
func SetDefaults_ControllerManagerConfiguration(obj *ControllerManagerConfiguration) {
	shared.DefaultClientConnection(&obj.GardenClientConnection)
	shared.DefaultLeaderElection(&obj.LeaderElection, "gardener-controller-manager-leader-election")
	shared.DefaultLogging(&obj.LogLevel, &obj.LogFormat)
	shared.DefaultServer(&obj.Server, controllermanager.DefaultPorts())
}

// SetDefaults_ControllerManagerControllerConfiguration creates the missing sections, except for
// event: its presence turns that controller on.
func SetDefaults_ControllerManagerControllerConfiguration(obj *ControllerManagerControllerConfiguration) {
	ensureSection(&obj.Bastion)
	ensureSection(&obj.CertificateSigningRequest)
	ensureSection(&obj.CloudProfile)
	ensureSection(&obj.NamespacedCloudProfile)
	ensureSection(&obj.ControllerDeployment)
	ensureSection(&obj.ControllerDeploymentReference)
	ensureSection(&obj.ControllerRegistration)
	ensureSection(&obj.ExposureClass)
	ensureSection(&obj.Project)
	ensureSection(&obj.Quota)
	ensureSection(&obj.SecretBinding)
	ensureSection(&obj.CredentialsBinding)
	ensureSection(&obj.Seed)
	ensureSection(&obj.SeedExtensionsCheck)
	ensureSection(&obj.SeedBackupBucketsCheck)
	ensureSection(&obj.SeedReference)
	ensureSection(&obj.ShootQuota)
	ensureSection(&obj.ShootReference)
	ensureSection(&obj.ShootRetry)
	ensureSection(&obj.ShootConditions)
	ensureSection(&obj.ShootStatusLabel)
	ensureSection(&obj.ShootMigration)
	ensureSection(&obj.ShootState)
	// Gardener sets this period only along with the section.
	shared.Ensure(&obj.ManagedSeedSet,
		ManagedSeedSetControllerConfiguration{SyncPeriod: metav1.Duration{Duration: 30 * time.Minute}})
	ensureDuration(&obj.CacheSyncTimeout, 2*time.Minute)
}

// SetDefaults_ControllerConfiguration fills in the section.
func SetDefaults_ControllerConfiguration(obj *ControllerConfiguration) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
}

// SetDefaults_BastionControllerConfiguration fills in the section.
func SetDefaults_BastionControllerConfiguration(obj *BastionControllerConfiguration) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	ensureDuration(&obj.MaxLifetime, 24*time.Hour)
}

// SetDefaults_EventControllerConfiguration fills in the section.
func SetDefaults_EventControllerConfiguration(obj *EventControllerConfiguration) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	ensureDuration(&obj.TTLNonShootEvents, time.Hour)
}

// SetDefaults_ProjectControllerConfiguration fills in the section.
func SetDefaults_ProjectControllerConfiguration(obj *ProjectControllerConfiguration) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	shared.Ensure(&obj.MinimumLifetimeDays, 30)
	shared.Ensure(&obj.StaleGracePeriodDays, controllermanager.DefaultStaleGracePeriodDays)
	shared.Ensure(&obj.StaleExpirationTimeDays, controllermanager.DefaultStaleExpirationTimeDays)
	ensureDuration(&obj.StaleSyncPeriod, 12*time.Hour)
}

// SetDefaults_QuotaConfiguration selects all Projects.
func SetDefaults_QuotaConfiguration(obj *QuotaConfiguration) {
	ensureSection(&obj.ProjectSelector)
}

// SetDefaults_SeedControllerConfiguration fills in the section.
func SetDefaults_SeedControllerConfiguration(obj *SeedControllerConfiguration) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	ensureDuration(&obj.SyncPeriod, controllermanager.DefaultSeedSyncPeriod)
	ensureDuration(&obj.MonitorPeriod, controllermanager.DefaultSeedMonitorPeriod)
	ensureDuration(&obj.ShootMonitorPeriod, controllermanager.ShootMonitorFactor*obj.MonitorPeriod.Duration)
}

// SetDefaults_SeedCheckControllerConfiguration fills in the section.
func SetDefaults_SeedCheckControllerConfiguration(obj *SeedCheckControllerConfiguration) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	ensureDuration(&obj.SyncPeriod, 30*time.Second)
}

// SetDefaults_ShootMaintenanceControllerConfiguration fills in the section.
func SetDefaults_ShootMaintenanceControllerConfiguration(obj *ShootMaintenanceControllerConfiguration) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	shared.Ensure(&obj.EnableShootControlPlaneRestarter, true)
}

// SetDefaults_ShootQuotaControllerConfiguration fills in the section.
func SetDefaults_ShootQuotaControllerConfiguration(obj *ShootQuotaControllerConfiguration) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	ensureDuration(&obj.SyncPeriod, time.Hour)
}

// SetDefaults_ShootHibernationControllerConfiguration fills in the section.
func SetDefaults_ShootHibernationControllerConfiguration(obj *ShootHibernationControllerConfiguration) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	ensureDuration(&obj.TriggerDeadlineDuration, 2*time.Hour)
}

// SetDefaults_ShootRetryControllerConfiguration fills in the section.
func SetDefaults_ShootRetryControllerConfiguration(obj *ShootRetryControllerConfiguration) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	ensureDuration(&obj.RetryPeriod, 10*time.Minute)
	ensureDuration(&obj.RetryJitterPeriod, 5*time.Minute)
}

// SetDefaults_ManagedSeedSetControllerConfiguration fills in the section.
func SetDefaults_ManagedSeedSetControllerConfiguration(obj *ManagedSeedSetControllerConfiguration) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	shared.Ensure(&obj.MaxShootRetries, 3)
}

func ensureSection[T any](section **T) *T {
	var empty T
	return shared.Ensure(section, empty)
}

func ensureDuration(pointer **metav1.Duration, value time.Duration) {
	shared.Ensure(pointer, metav1.Duration{Duration: value})
}
