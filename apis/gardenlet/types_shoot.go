package gardenlet

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/trellis/trellis/apis/component/controlplane"
)

// ShootController configures the reconciliation of Shoots.
type ShootController struct {
	ConcurrentSyncs            *int
	ProgressReportPeriod       *metav1.Duration
	ReconcileInMaintenanceOnly *bool
	RespectSyncPeriodOverwrite *bool
	RetryDuration              *metav1.Duration
	SyncPeriod                 *metav1.Duration
	DNSEntryTTLSeconds         *int64
}

// ShootCareController configures the health checks of Shoots.
type ShootCareController struct {
	ConcurrentSyncs                     *int
	SyncPeriod                          *metav1.Duration
	StaleExtensionHealthChecks          *StaleExtensionHealthChecks
	ManagedResourceProgressingThreshold *metav1.Duration
	ConditionThresholds                 []controlplane.ConditionThreshold
	WebhookRemediatorEnabled            *bool
}

// StaleExtensionHealthChecks configures the check that extensions still report their health.
type StaleExtensionHealthChecks struct {
	Enabled   *bool
	Threshold *metav1.Duration

	DisabledByDefault bool
}

// ShootStateController configures the periodic backup of ShootStates.
type ShootStateController struct {
	ConcurrentSyncs *int
	SyncPeriod      *metav1.Duration
}
