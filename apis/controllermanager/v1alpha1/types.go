package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	baseconfig "k8s.io/component-base/config/v1alpha1"

	componentv1alpha1 "github.com/trellis/trellis/apis/component/v1alpha1"
)

// ControllerManagerConfiguration is the configuration file of gardener-controller-manager.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type ControllerManagerConfiguration struct {
	metav1.TypeMeta `json:",inline"`

	// GardenClientConnection configures the client for the garden API server.
	GardenClientConnection baseconfig.ClientConnectionConfiguration `json:"gardenClientConnection" mistakenAs:"clientConnection"` //nolint:lll // A tag cannot be split.
	// Controllers holds a section for each controller.
	Controllers ControllerManagerControllerConfiguration `json:"controllers"`
	// LeaderElection makes sure that only one replica works at a time.
	LeaderElection *baseconfig.LeaderElectionConfiguration `json:"leaderElection,omitempty"`
	// LogLevel is the least severe level that is logged.
	LogLevel string `json:"logLevel" enum:"debug,info,error"`
	// LogFormat is the format of log lines.
	LogFormat string `json:"logFormat" since:"1.29" enum:"json,text"`
	// Server holds the listeners.
	Server componentv1alpha1.ServerConfiguration `json:"server" fieldsSince:"1.52"`
	// Debugging holds the profiling switches.
	Debugging *baseconfig.DebuggingConfiguration `json:"debugging,omitempty" since:"1.31"`
	// FeatureGates turns features on or off by name: AllAlpha, AllBeta and, from Gardener 1.142,
	// DisableNginxIngressInShoot.
	//
	// Pitfall: Any other name makes the process exit, even if it is set to false.
	FeatureGates map[string]bool `json:"featureGates,omitempty"`
}

// ControllerManagerControllerConfiguration holds a section for each controller.
type ControllerManagerControllerConfiguration struct {
	// Bastion configures the controller that removes expired Bastions.
	Bastion *BastionControllerConfiguration `json:"bastion,omitempty" since:"1.24"`
	// CertificateSigningRequest configures the controller that approves the gardenlets' certificate requests.
	CertificateSigningRequest *ControllerConfiguration `json:"certificateSigningRequest,omitempty" since:"1.56"`
	// CloudProfile configures the controller that protects CloudProfiles that are in use.
	CloudProfile *ControllerConfiguration `json:"cloudProfile,omitempty"`
	// NamespacedCloudProfile configures the controller that merges NamespacedCloudProfiles with their parent.
	NamespacedCloudProfile *ControllerConfiguration `json:"namespacedCloudProfile,omitempty" since:"1.103"`
	// ControllerDeployment configures the controller that protects ControllerDeployments that are in use.
	ControllerDeployment *ControllerConfiguration `json:"controllerDeployment,omitempty" since:"1.23"`
	// ControllerDeploymentReference configures the controller that protects what ControllerDeployments refer to.
	ControllerDeploymentReference *ControllerConfiguration `json:"controllerDeploymentReference,omitempty" since:"1.147"`
	// ControllerRegistration configures the controller that decides which extensions are installed.
	ControllerRegistration *ControllerConfiguration `json:"controllerRegistration,omitempty"`
	// Event configures the controller that deletes old Events that are not about a Shoot.
	//
	// Pitfall: The controller is off while this section is missing or null. Even an empty section turns it on.
	Event *EventControllerConfiguration `json:"event,omitempty" since:"1.9"`
	// ExposureClass configures the controller that protects ExposureClasses that are in use.
	ExposureClass *ControllerConfiguration `json:"exposureClass,omitempty" since:"1.24"`
	// Project configures the controller that sets up Projects and removes stale ones.
	Project *ProjectControllerConfiguration `json:"project,omitempty"`
	// Quota configures the controller that protects Quotas that are in use.
	Quota *ControllerConfiguration `json:"quota,omitempty"`
	// SecretBinding configures the controller that protects SecretBindings and their targets.
	SecretBinding *ControllerConfiguration `json:"secretBinding,omitempty"`
	// CredentialsBinding configures the controller that protects CredentialsBindings and their targets.
	CredentialsBinding *ControllerConfiguration `json:"credentialsBinding,omitempty" since:"1.98"`
	// Seed configures the controller that watches the gardenlets' heartbeats.
	Seed *SeedControllerConfiguration `json:"seed,omitempty"`
	// SeedExtensionsCheck configures the controller that maintains the Seed condition ExtensionsReady.
	SeedExtensionsCheck *SeedCheckControllerConfiguration `json:"seedExtensionsCheck,omitempty" since:"1.55"`
	// SeedBackupBucketsCheck configures the controller that maintains the Seed condition BackupBucketsReady.
	SeedBackupBucketsCheck *SeedCheckControllerConfiguration `json:"seedBackupBucketsCheck,omitempty" since:"1.55"`
	// SeedReference configures the controller that protects what Seeds refer to.
	SeedReference *ControllerConfiguration `json:"seedReference,omitempty" since:"1.116"`
	// ShootMaintenance configures the controller that runs the maintenance windows of Shoots.
	ShootMaintenance ShootMaintenanceControllerConfiguration `json:"shootMaintenance"`
	// ShootQuota configures the controller that deletes Shoots that outlive their Quota's lifetime.
	ShootQuota *ShootQuotaControllerConfiguration `json:"shootQuota,omitempty"`
	// ShootHibernation configures the controller that follows hibernation schedules.
	ShootHibernation ShootHibernationControllerConfiguration `json:"shootHibernation"`
	// ShootReference configures the controller that protects what Shoots refer to.
	ShootReference *ControllerConfiguration `json:"shootReference,omitempty" since:"1.12"`
	// ShootRetry configures the controller that retries Shoots that failed on rate limits.
	ShootRetry *ShootRetryControllerConfiguration `json:"shootRetry,omitempty" since:"1.22"`
	// ShootConditions configures the controller that copies a Seed's conditions to the Shoot that hosts it.
	ShootConditions *ControllerConfiguration `json:"shootConditions,omitempty" since:"1.37"`
	// ShootStatusLabel configures the controller that keeps the health label of Shoots current.
	ShootStatusLabel *ControllerConfiguration `json:"shootStatusLabel,omitempty" since:"1.37"`
	// ShootMigration configures the controller that reports whether a Shoot is ready to migrate.
	ShootMigration *ControllerConfiguration `json:"shootMigration,omitempty" since:"1.112"`
	// ManagedSeedSet configures the controller that scales ManagedSeedSets.
	//
	// Pitfall: Writing this section without syncPeriod turns the periodic resync off.
	ManagedSeedSet *ManagedSeedSetControllerConfiguration `json:"managedSeedSet,omitempty" since:"1.21"`
	// ShootState configures the controller that protects ShootStates during a migration.
	//
	// Pitfall: Gardener refuses to start if concurrentSyncs is negative here.
	ShootState *ControllerConfiguration `json:"shootState,omitempty" since:"1.116"`
	// CacheSyncTimeout is how long the controllers wait for their caches at start.
	//
	// Pitfall: 0s or less means 2m, not "no limit". The process exits whenever the caches need longer.
	CacheSyncTimeout *metav1.Duration `json:"cacheSyncTimeout,omitempty" since:"1.147"`
}

// ControllerConfiguration configures a controller that has no setting but its number of workers.
type ControllerConfiguration struct {
	// ConcurrentSyncs is the number of workers.
	//
	// Pitfall: 0 or less runs one worker. It does not turn the controller off.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty"`
}

// BastionControllerConfiguration configures the Bastion controller.
type BastionControllerConfiguration struct {
	// ConcurrentSyncs is the number of workers.
	//
	// Pitfall: 0 or less runs one worker. It does not turn the controller off.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty"`
	// MaxLifetime is the age at which a Bastion is deleted.
	//
	// Pitfall: 0s or less deletes every Bastion at once. It does not mean "unlimited".
	MaxLifetime *metav1.Duration `json:"maxLifetime,omitempty"`
}

// EventControllerConfiguration configures the Event controller.
type EventControllerConfiguration struct {
	// ConcurrentSyncs is the number of workers.
	//
	// Pitfall: 0 or less runs one worker. It does not turn the controller off.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty"`
	// TTLNonShootEvents is the age at which an Event that is not about a Shoot is deleted.
	//
	// Pitfall: 0s or less deletes them at once. It does not mean "keep forever".
	TTLNonShootEvents *metav1.Duration `json:"ttlNonShootEvents,omitempty"`
}

// ProjectControllerConfiguration configures the Project controllers.
type ProjectControllerConfiguration struct {
	// ConcurrentSyncs is the number of workers.
	//
	// Pitfall: 0 or less runs one worker. It does not turn the controller off.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty"`
	// MinimumLifetimeDays is the number of days since its creation, and since its last activity, before a Project can
	// be stale.
	//
	// Pitfall: With 0 or less, a new empty Project is stale at once.
	//
	// Pitfall: More than 106751 days overflow, and can then act like a negative number.
	MinimumLifetimeDays *int `json:"minimumLifetimeDays,omitempty" since:"1.7" maximum:"106751"`
	// Quotas lists default ResourceQuotas. A Project gets the first entry that selects it.
	//
	// Pitfall: An entry after one that selects all Projects, or the same ones, is never used.
	Quotas []QuotaConfiguration `json:"quotas,omitempty" since:"1.13"`
	// StaleGracePeriodDays is the number of days that a Project is stale before its deletion date is announced.
	//
	// Pitfall: More than 106751 days overflow, and can then act like a negative number.
	StaleGracePeriodDays *int `json:"staleGracePeriodDays,omitempty" since:"1.7" maximum:"106751"`
	// StaleExpirationTimeDays is the number of days from a Project becoming stale to its deletion.
	//
	// Pitfall: No value means "never". With 0 or less, a Project is deleted as soon as the grace period ends.
	//
	// Pitfall: More than 106751 days overflow, and can then act like a negative number.
	//
	// Pitfall: Unless it is above staleGracePeriodDays, owners get no notice.
	StaleExpirationTimeDays *int `json:"staleExpirationTimeDays,omitempty" since:"1.7" minimum:"1" maximum:"106751"`
	// StaleSyncPeriod is the interval of the check for stale Projects.
	//
	// Pitfall: 0s or less stalls the clean-up.
	//
	// Pitfall: It is also the timeout of one reconciliation, so keep it at 1s or more.
	StaleSyncPeriod *metav1.Duration `json:"staleSyncPeriod,omitempty" since:"1.7"`
}

// QuotaConfiguration is the default ResourceQuota of some Projects.
type QuotaConfiguration struct {
	// Config is the template of the ResourceQuota named gardener. Only its labels, annotations and spec.hard are used.
	//
	// Pitfall: Without spec.hard, the selected Projects have no limits, and lose those that they had.
	//
	// Pitfall: Each Shoot takes up to 4 Secrets and 2 ConfigMaps (1 before Gardener 1.118). Lower counts stop Shoots
	// within the quota; from 1.136, Gardener raises count/secrets and count/configmaps instead.
	//
	// Pitfall: Before Gardener 1.112 it is required, with apiVersion v1 and kind ResourceQuota.
	Config corev1.ResourceQuota `json:"config"`
	// ProjectSelector selects Projects by their labels. An empty selector selects all.
	ProjectSelector *metav1.LabelSelector `json:"projectSelector,omitempty"`
}

// SeedControllerConfiguration configures the Seed lifecycle controller.
type SeedControllerConfiguration struct {
	// ConcurrentSyncs is the number of workers.
	//
	// Pitfall: 0 or less runs one worker. It does not turn the controller off.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty"`
	// MonitorPeriod is the age of the last heartbeat at which a Seed's condition GardenletReady becomes Unknown.
	//
	// Pitfall: A gardenlet sends a heartbeat every 2s by default, so healthy Seeds flap at 2s or less. Keep it at 10s
	// or more, and not below syncPeriod.
	MonitorPeriod *metav1.Duration `json:"monitorPeriod,omitempty"`
	// ShootMonitorPeriod is the further wait before the conditions of that Seed's Shoots become Unknown too.
	//
	// Default: 5 times monitorPeriod
	//
	// Pitfall: With 0s or less, the Shoots become Unknown together with the Seed.
	ShootMonitorPeriod *metav1.Duration `json:"shootMonitorPeriod,omitempty" since:"1.1"`
	// SyncPeriod is the interval of the heartbeat check.
	//
	// Pitfall: With 0s or less, each Seed is checked once and a dead gardenlet goes unnoticed.
	//
	// Pitfall: It is also the timeout of one reconciliation, so keep it at 1s or more.
	SyncPeriod *metav1.Duration `json:"syncPeriod,omitempty"`
}

// SeedCheckControllerConfiguration configures a controller that maintains one condition of Seeds.
type SeedCheckControllerConfiguration struct {
	// ConcurrentSyncs is the number of workers.
	//
	// Pitfall: 0 or less runs one worker. It does not turn the controller off.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty"`
	// SyncPeriod is the interval of the check.
	//
	// Pitfall: With 0s or less, a Progressing condition may never turn bad.
	//
	// Pitfall: It is also the timeout of one reconciliation, so keep it at 1s or more.
	SyncPeriod *metav1.Duration `json:"syncPeriod,omitempty"`
	// ConditionThresholds damps a condition that flaps.
	ConditionThresholds []ConditionThreshold `json:"conditionThresholds,omitempty"`
}

// ConditionThreshold says how long a condition may be Progressing.
type ConditionThreshold struct {
	// Type is the condition: ExtensionsReady in seedExtensionsCheck, BackupBucketsReady in seedBackupBucketsCheck.
	//
	// Pitfall: An entry with any other type is ignored, and so is a repeated one.
	Type string `json:"type"`
	// Duration is how long the condition stays Progressing before it turns bad. 0s means no damping.
	Duration metav1.Duration `json:"duration"`
}

// ShootMaintenanceControllerConfiguration configures the Shoot maintenance controller.
type ShootMaintenanceControllerConfiguration struct {
	// ConcurrentSyncs is the number of workers.
	//
	// Pitfall: 0 or less runs one worker. It does not turn the controller off.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty"`
	// EnableShootControlPlaneRestarter restarts control plane pods during maintenance.
	EnableShootControlPlaneRestarter *bool `json:"enableShootControlPlaneRestarter" since:"1.2"`
	// EnableShootCoreAddonRestarter restarts core add-ons during maintenance. Unset acts as false.
	EnableShootCoreAddonRestarter *bool `json:"enableShootCoreAddonRestarter" since:"1.18"`
}

// ShootQuotaControllerConfiguration configures the Shoot quota controller.
type ShootQuotaControllerConfiguration struct {
	// ConcurrentSyncs is the number of workers.
	//
	// Pitfall: 0 or less runs one worker. It does not turn the controller off.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty"`
	// SyncPeriod is the interval of the lifetime check.
	//
	// Pitfall: With 0s or less, a Shoot that expires later is not deleted until a restart.
	//
	// Pitfall: It is also the timeout of one reconciliation, so keep it at 1s or more.
	SyncPeriod *metav1.Duration `json:"syncPeriod,omitempty"`
}

// ShootHibernationControllerConfiguration configures the Shoot hibernation controller.
type ShootHibernationControllerConfiguration struct {
	// ConcurrentSyncs is the number of workers.
	//
	// Pitfall: 0 or less runs one worker. It does not turn the controller off.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty"`
	// TriggerDeadlineDuration is how late a missed schedule still fires.
	//
	// Pitfall: With 0s or less no schedule ever fires, and under 1s some are missed. More than 168h counts as 168h.
	TriggerDeadlineDuration *metav1.Duration `json:"triggerDeadlineDuration,omitempty" since:"1.48"`
}

// ShootRetryControllerConfiguration configures the Shoot retry controller.
type ShootRetryControllerConfiguration struct {
	// ConcurrentSyncs is the number of workers.
	//
	// Pitfall: 0 or less runs one worker. It does not turn the controller off.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty"`
	// RetryPeriod is the wait before a retry.
	//
	// Pitfall: With 0s or less, retries hit a provider that is already rate limiting at once, and without jitter.
	RetryPeriod *metav1.Duration `json:"retryPeriod,omitempty" mistakenAs:"retryDuration"`
	// RetryJitterPeriod is the upper bound of a random extra wait. 0s means no jitter.
	RetryJitterPeriod *metav1.Duration `json:"retryJitterPeriod,omitempty" since:"1.48"`
}

// ManagedSeedSetControllerConfiguration configures the ManagedSeedSet controller.
type ManagedSeedSetControllerConfiguration struct {
	// ConcurrentSyncs is the number of workers.
	//
	// Pitfall: 0 or less runs one worker. It does not turn the controller off.
	ConcurrentSyncs *int `json:"concurrentSyncs,omitempty"`
	// MaxShootRetries is how often a failed Shoot is retried. 0 means never.
	MaxShootRetries *int `json:"maxShootRetries,omitempty"`
	// SyncPeriod is the interval of the resync.
	//
	// Default: 30m if the whole section is missing or null, otherwise 0s
	//
	// Pitfall: With 0s or less there is no periodic resync, and from Gardener 1.68 to 1.131 every write of the
	// controller fails.
	//
	// Pitfall: It is also the timeout of one reconciliation, so keep it at 1s or more.
	SyncPeriod metav1.Duration `json:"syncPeriod"`
}
