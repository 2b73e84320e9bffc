package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	controlplanev1alpha1 "github.com/trellis/trellis/apis/component/controlplane/v1alpha1"
)

// ShootController configures the reconciliation of Shoots.
type ShootController struct {
	// ConcurrentSyncs is the number of workers.
	//
	// Pitfall: 0 runs one worker. It does not turn the controller off.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty" minimum:"0"`
	// ProgressReportPeriod is the least time between two reports of progress. Without it, each step is reported.
	//
	// Pitfall: Gardener's error message calls this field progressReporterPeriod, but a key of that name is ignored.
	ProgressReportPeriod *metav1.Duration `json:"progressReportPeriod,omitempty" mistakenAs:"progressReporterPeriod"`
	// ReconcileInMaintenanceOnly confines periodic reconciliations to each Shoot's maintenance window.
	ReconcileInMaintenanceOnly *bool `json:"reconcileInMaintenanceOnly,omitempty"`
	// RespectSyncPeriodOverwrite lets a Shoot's annotations change its period, or have it ignored.
	RespectSyncPeriodOverwrite *bool `json:"respectSyncPeriodOverwrite,omitempty"`
	// RetryDuration is how long a failing operation is retried.
	//
	// Pitfall: With 0s, the first error makes a Shoot Failed, and a Failed Shoot is not reconciled again.
	RetryDuration *metav1.Duration `json:"retryDuration,omitempty"`
	// SyncPeriod is the interval of reconciliations.
	//
	// Pitfall: With 0s, none is repeated, unless reconcileInMaintenanceOnly is true.
	SyncPeriod *metav1.Duration `json:"syncPeriod,omitempty"`
	// DNSEntryTTLSeconds is the time to live of the DNS records of Shoots.
	DNSEntryTTLSeconds *int64 `json:"dnsEntryTTLSeconds,omitempty" minimum:"30" maximum:"600"`
}

// ShootCareController configures the health checks of Shoots.
type ShootCareController struct {
	// ConcurrentSyncs is the number of workers.
	//
	// Pitfall: 0 runs one worker. It does not turn the controller off.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty" minimum:"0"`
	// SyncPeriod is the interval of the checks.
	//
	// Pitfall: The checks get half of it as their time limit. With 0s they time out and are not repeated.
	SyncPeriod *metav1.Duration `json:"syncPeriod,omitempty"`
	// StaleExtensionHealthChecks configures the check that extensions still report their health.
	//
	// Pitfall: Writing the section without enabled turns the check off.
	StaleExtensionHealthChecks *StaleExtensionHealthChecks `json:"staleExtensionHealthChecks,omitempty"`
	// ManagedResourceProgressingThreshold is how long a ManagedResource may be Progressing before it counts as stuck.
	ManagedResourceProgressingThreshold *metav1.Duration `json:"managedResourceProgressingThreshold,omitempty"`
	// ConditionThresholds damps APIServerAvailable, ControlPlaneHealthy, ObservabilityComponentsHealthy,
	// SystemComponentsHealthy, EveryNodeReady and BackupBucketsReady.
	ConditionThresholds []controlplanev1alpha1.ConditionThreshold `json:"conditionThresholds,omitempty"`
	// WebhookRemediatorEnabled lets the gardenlet change webhooks that endanger a Shoot. Unset acts as false.
	WebhookRemediatorEnabled *bool `json:"webhookRemediatorEnabled,omitempty"`
}

// StaleExtensionHealthChecks configures the check that extensions still report their health.
type StaleExtensionHealthChecks struct {
	// Enabled turns the check on.
	//
	// Default: true if the whole section is missing, and otherwise false
	Enabled *bool `json:"enabled,omitempty"`
	// Threshold is the age at which a report counts as stale.
	Threshold *metav1.Duration `json:"threshold,omitempty"`

	// DisabledByDefault tells validation that it was defaulting that turned Enabled off.
	DisabledByDefault bool `json:"-"`
}

// ShootStateController configures the periodic backup of ShootStates.
type ShootStateController struct {
	// ConcurrentSyncs is the number of workers.
	//
	// Pitfall: Unlike elsewhere, 0 or less turns the controller off.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty"`
	// SyncPeriod is the interval of backups. Each is moved by up to 15m either way.
	//
	// Pitfall: Under 15m, the next backup can fall into the past, and that Shoot then gets no more.
	SyncPeriod *metav1.Duration `json:"syncPeriod,omitempty"`
}
