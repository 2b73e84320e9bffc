package v1alpha1

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/trellis/trellis/apis/component"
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
		shared.EnsureDuration(&shared.EnsureSection(&c.Controllers.ShootQuota).SyncPeriod, 0)
	}
	restarter := c.Controllers.ShootMaintenance.EnableShootControlPlaneRestarter
	SetObjectDefaults_ControllerManagerConfiguration(c)
	if release < restarterDefaultRelease {
		c.Controllers.ShootMaintenance.EnableShootControlPlaneRestarter = restarter
	}
}

// SetDefaults_ControllerManagerConfiguration fills in what all components have.
func SetDefaults_ControllerManagerConfiguration(obj *ControllerManagerConfiguration) {
	shared.DefaultClientConnection(&obj.GardenClientConnection, component.DefaultRates())
	shared.DefaultLeaderElection(shared.EnsureSection(&obj.LeaderElection), "garden",
		"gardener-controller-manager-leader-election")
	shared.DefaultLogging(&obj.LogLevel, &obj.LogFormat)
	shared.DefaultServer(&obj.Server, controllermanager.DefaultPorts())
}

// SetDefaults_ControllerManagerControllerConfiguration creates the missing sections, except for
// event: its presence turns that controller on.
func SetDefaults_ControllerManagerControllerConfiguration(obj *ControllerManagerControllerConfiguration) {
	shared.EnsureSection(&obj.Bastion)
	shared.EnsureSection(&obj.CertificateSigningRequest)
	shared.EnsureSection(&obj.CloudProfile)
	shared.EnsureSection(&obj.NamespacedCloudProfile)
	shared.EnsureSection(&obj.ControllerDeployment)
	shared.EnsureSection(&obj.ControllerDeploymentReference)
	shared.EnsureSection(&obj.ControllerRegistration)
	shared.EnsureSection(&obj.ExposureClass)
	shared.EnsureSection(&obj.Project)
	shared.EnsureSection(&obj.Quota)
	shared.EnsureSection(&obj.SecretBinding)
	shared.EnsureSection(&obj.CredentialsBinding)
	shared.EnsureSection(&obj.Seed)
	shared.EnsureSection(&obj.SeedExtensionsCheck)
	shared.EnsureSection(&obj.SeedBackupBucketsCheck)
	shared.EnsureSection(&obj.SeedReference)
	shared.EnsureSection(&obj.ShootQuota)
	shared.EnsureSection(&obj.ShootReference)
	shared.EnsureSection(&obj.ShootRetry)
	shared.EnsureSection(&obj.ShootConditions)
	shared.EnsureSection(&obj.ShootStatusLabel)
	shared.EnsureSection(&obj.ShootMigration)
	shared.EnsureSection(&obj.ShootState)
	// Gardener sets this period only along with the section.
	shared.Ensure(&obj.ManagedSeedSet,
		ManagedSeedSetControllerConfiguration{SyncPeriod: metav1.Duration{Duration: 30 * time.Minute}})
	shared.EnsureDuration(&obj.CacheSyncTimeout, 2*time.Minute)
}

// SetDefaults_ControllerConfiguration fills in the section.
func SetDefaults_ControllerConfiguration(obj *ControllerConfiguration) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
}

// SetDefaults_BastionControllerConfiguration fills in the section.
func SetDefaults_BastionControllerConfiguration(obj *BastionControllerConfiguration) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	shared.EnsureDuration(&obj.MaxLifetime, 24*time.Hour)
}

// SetDefaults_EventControllerConfiguration fills in the section.
func SetDefaults_EventControllerConfiguration(obj *EventControllerConfiguration) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	shared.EnsureDuration(&obj.TTLNonShootEvents, time.Hour)
}

// SetDefaults_ProjectControllerConfiguration fills in the section.
func SetDefaults_ProjectControllerConfiguration(obj *ProjectControllerConfiguration) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	shared.Ensure(&obj.MinimumLifetimeDays, 30)
	shared.Ensure(&obj.StaleGracePeriodDays, controllermanager.DefaultStaleGracePeriodDays)
	shared.Ensure(&obj.StaleExpirationTimeDays, controllermanager.DefaultStaleExpirationTimeDays)
	shared.EnsureDuration(&obj.StaleSyncPeriod, 12*time.Hour)
}

// SetDefaults_QuotaConfiguration selects all Projects.
func SetDefaults_QuotaConfiguration(obj *QuotaConfiguration) {
	shared.EnsureSection(&obj.ProjectSelector)
}

// SetDefaults_SeedControllerConfiguration fills in the section.
func SetDefaults_SeedControllerConfiguration(obj *SeedControllerConfiguration) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	shared.EnsureDuration(&obj.SyncPeriod, controllermanager.DefaultSeedSyncPeriod)
	shared.EnsureDuration(&obj.MonitorPeriod, controllermanager.DefaultSeedMonitorPeriod)
	shared.EnsureDuration(&obj.ShootMonitorPeriod, controllermanager.ShootMonitorFactor*obj.MonitorPeriod.Duration)
}

// SetDefaults_SeedCheckControllerConfiguration fills in the section.
func SetDefaults_SeedCheckControllerConfiguration(obj *SeedCheckControllerConfiguration) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	shared.EnsureDuration(&obj.SyncPeriod, 30*time.Second)
}

// SetDefaults_ShootMaintenanceControllerConfiguration fills in the section.
func SetDefaults_ShootMaintenanceControllerConfiguration(obj *ShootMaintenanceControllerConfiguration) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	shared.Ensure(&obj.EnableShootControlPlaneRestarter, true)
}

// SetDefaults_ShootQuotaControllerConfiguration fills in the section.
func SetDefaults_ShootQuotaControllerConfiguration(obj *ShootQuotaControllerConfiguration) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	shared.EnsureDuration(&obj.SyncPeriod, time.Hour)
}

// SetDefaults_ShootHibernationControllerConfiguration fills in the section.
func SetDefaults_ShootHibernationControllerConfiguration(obj *ShootHibernationControllerConfiguration) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	shared.EnsureDuration(&obj.TriggerDeadlineDuration, 2*time.Hour)
}

// SetDefaults_ShootRetryControllerConfiguration fills in the section.
func SetDefaults_ShootRetryControllerConfiguration(obj *ShootRetryControllerConfiguration) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	shared.EnsureDuration(&obj.RetryPeriod, 10*time.Minute)
	shared.EnsureDuration(&obj.RetryJitterPeriod, 5*time.Minute)
}

// SetDefaults_ManagedSeedSetControllerConfiguration fills in the section.
func SetDefaults_ManagedSeedSetControllerConfiguration(obj *ManagedSeedSetControllerConfiguration) {
	shared.Ensure(&obj.ConcurrentSyncs, defaultWorkers)
	shared.Ensure(&obj.MaxShootRetries, 3)
}
