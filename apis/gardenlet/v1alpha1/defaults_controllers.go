package v1alpha1

import (
	"time"

	shared "github.com/trellis/trellis/apis/component/v1alpha1"
	"github.com/trellis/trellis/apis/gardenlet"

	"github.com/trellis/trellis/apis/component"
)

// The default numbers of workers.
const (
	manyWorkers = 20
	fewWorkers  = 5
)

// SetDefaults_Controllers creates the missing sections, except for shootStatus, which Gardener leaves alone.
func SetDefaults_Controllers(obj *Controllers) {
	shared.EnsureDuration(&obj.CacheSyncTimeout, 2*time.Minute)
	shared.Ensure(&shared.EnsureSection(&obj.BackupBucket).ConcurrentSyncs, manyWorkers)
	shared.Ensure(&shared.EnsureSection(&obj.Bastion).ConcurrentSyncs, manyWorkers)
	shared.Ensure(&shared.EnsureSection(&obj.ControllerInstallation).ConcurrentSyncs, manyWorkers)
	shared.Ensure(&shared.EnsureSection(&obj.ControllerInstallationRequired).ConcurrentSyncs, 1)
	shared.Ensure(&shared.EnsureSection(&obj.NetworkPolicy).ConcurrentSyncs, fewWorkers)
	shared.Ensure(&shared.EnsureSection(&obj.TokenRequestor).ConcurrentSyncs, fewWorkers)
	shared.Ensure(&shared.EnsureSection(&obj.VPAEvictionRequirements).ConcurrentSyncs, fewWorkers)
	shared.EnsureDuration(&shared.EnsureSection(&obj.Gardenlet).SyncPeriod, time.Hour)
	shared.EnsureDuration(&shared.EnsureSection(&obj.SeedCare).SyncPeriod, 30*time.Second)
	shared.EnsureSection(&obj.BackupEntry)
	shared.EnsureSection(&obj.ControllerInstallationCare)
	shared.EnsureSection(&obj.Seed)
	shared.EnsureSection(&obj.Shoot)
	shared.EnsureSection(&obj.ShootCare)
	shared.EnsureSection(&obj.ShootState)
	shared.EnsureSection(&obj.ManagedSeed)
	shared.EnsureSection(&obj.TokenRequestorWorkloadIdentity)
}

// SetDefaults_BackupEntryController fills in the section, and replaces a negative grace period.
func SetDefaults_BackupEntryController(obj *BackupEntryController) {
	shared.Ensure(&obj.ConcurrentSyncs, manyWorkers)
	if *shared.Ensure(&obj.DeletionGracePeriodHours, 0) < 0 {
		obj.DeletionGracePeriodHours = new(0)
		obj.HoursWereNegative = true
	}
}

// SetDefaults_ControllerInstallationCareController fills in the section.
func SetDefaults_ControllerInstallationCareController(obj *ControllerInstallationCareController) {
	shared.Ensure(&obj.ConcurrentSyncs, manyWorkers)
	shared.EnsureDuration(&obj.SyncPeriod, 30*time.Second)
}

// SetDefaults_SeedController fills in the section.
func SetDefaults_SeedController(obj *SeedController) {
	shared.EnsureDuration(&obj.SyncPeriod, time.Minute)
	shared.Ensure(&obj.LeaseResyncSeconds, gardenlet.DefaultLeaseResyncSeconds)
	shared.Ensure(&obj.LeaseResyncMissThreshold, gardenlet.DefaultLeaseResyncMissThreshold)
}

// SetDefaults_ShootController fills in the section.
func SetDefaults_ShootController(obj *ShootController) {
	shared.Ensure(&obj.ConcurrentSyncs, manyWorkers)
	shared.Ensure(&obj.ReconcileInMaintenanceOnly, false)
	shared.Ensure(&obj.RespectSyncPeriodOverwrite, false)
	shared.EnsureDuration(&obj.RetryDuration, 12*time.Hour)
	shared.EnsureDuration(&obj.SyncPeriod, time.Hour)
	shared.Ensure(&obj.DNSEntryTTLSeconds, 120)
}

// SetDefaults_ShootCareController fills in the section.
func SetDefaults_ShootCareController(obj *ShootCareController) {
	shared.Ensure(&obj.ConcurrentSyncs, manyWorkers)
	shared.EnsureDuration(&obj.SyncPeriod, time.Minute)
	shared.Ensure(&obj.StaleExtensionHealthChecks, StaleExtensionHealthChecks{Enabled: new(true)})
}

// SetDefaults_StaleExtensionHealthChecks fills in the section.
func SetDefaults_StaleExtensionHealthChecks(obj *StaleExtensionHealthChecks) {
	if obj.Enabled == nil {
		obj.Enabled = new(false)
		obj.DisabledByDefault = true
	}
	shared.EnsureDuration(&obj.Threshold, 5*time.Minute)
}

// SetDefaults_ShootStateController fills in the section.
func SetDefaults_ShootStateController(obj *ShootStateController) {
	shared.Ensure(&obj.ConcurrentSyncs, fewWorkers)
	shared.EnsureDuration(&obj.SyncPeriod, 6*time.Hour)
}

// SetDefaults_ManagedSeedController fills in the section.
func SetDefaults_ManagedSeedController(obj *ManagedSeedController) {
	shared.Ensure(&obj.ConcurrentSyncs, manyWorkers)
	shared.EnsureDuration(&obj.SyncPeriod, time.Hour)
	shared.EnsureDuration(&obj.WaitSyncPeriod, 15*time.Second)
	shared.EnsureDuration(&obj.SyncJitterPeriod, 5*time.Minute)
	shared.Ensure(&obj.JitterUpdates, false)
}

// SetDefaults_WorkloadIdentityController fills in the section.
func SetDefaults_WorkloadIdentityController(obj *WorkloadIdentityController) {
	shared.Ensure(&obj.ConcurrentSyncs, fewWorkers)
	shared.Ensure(&obj.TokenExpirationDuration, component.DurationOrNumber{Duration: gardenlet.DefaultTokenLifetime})
}
