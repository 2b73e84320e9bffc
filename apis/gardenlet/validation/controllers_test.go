package validation_test

import (
	"testing"

	"github.com/trellis/trellis/internal/testkit/problemtest"
)

func TestWorkersAndPeriods(t *testing.T) {
	run(t, []problemtest.Change{
		{Set: "controllers.backupBucket.concurrentSyncs: -1", Class: suspicious, Says: "one worker"},
		{Set: "controllers.bastion.concurrentSyncs: -1", Class: invalid, Says: "negative"},
		{Set: "controllers.bastion.concurrentSyncs: 0", Class: suspicious, Says: "one worker"},
		{Set: "controllers.bastion.concurrentSyncs: 1"},
		{Set: "controllers.cacheSyncTimeout: 0s", Class: suspicious, Says: "2m"},
		{Set: "controllers.cacheSyncTimeout: 5m"},
		{Set: "controllers.shootCare.syncPeriod: -1s", Class: invalid, Says: "negative"},
		{Set: "controllers.shootCare.syncPeriod: 0s", Class: harmful, Says: "time out"},
		{Set: "controllers.shootCare.syncPeriod: 15s"},
		{Set: "controllers.seedCare.syncPeriod: -1s", Class: harmful, Says: "time out"},
		{Set: "controllers.controllerInstallationCare.syncPeriod: 0s", Class: harmful, Says: "time out"},
		{Set: "controllers.shoot.retryDuration: 0s", Class: harmful, Says: "Failed"},
		{Set: "controllers.shoot.retryDuration: 1h"},
		{Set: "controllers.shoot.progressReportPeriod: -1s", Class: invalid, Says: "negative"},
		{Set: "controllers.shoot.syncPeriod: 0s", Class: harmful, Says: "periodically"},
		{Set: "controllers.shoot: {syncPeriod: 0s, reconcileInMaintenanceOnly: true}"},
		{Set: "controllers.shoot.dnsEntryTTLSeconds: 29", Class: invalid, Says: "30 to 600"},
		{Set: "controllers.shoot.dnsEntryTTLSeconds: 600"},
		{Set: "controllers.seed.syncPeriod: 0s", Class: harmful, Says: "periodically"},
		{Set: "controllers.seed.syncPeriod: 5s"},
		{Set: "controllers.gardenlet.syncPeriod: -1s", Class: harmful, Says: "periodically"},
		{Set: "controllers.gardenlet.syncPeriod: 5s", Class: suspicious, Says: "time limit"},
		{Set: "controllers.managedSeed.syncPeriod: 0s", Class: harmful, Says: "periodically"},
		{Set: "controllers.managedSeed.syncPeriod: 1m"},
		{Set: "controllers.managedSeed.waitSyncPeriod: 0s", Class: harmful, Says: "not looked at again"},
		{Set: "controllers.managedSeed.syncJitterPeriod: 0s"},
		{
			Set:     "controllers.networkPolicy.additionalNamespaceSelectors: [{matchLabels: {a: b c}}]",
			Release: 110, Class: invalid, Says: "selector",
			At: "controllers.networkPolicy.additionalNamespaceSelectors[0].matchLabels",
		},
	})
}

func TestHeartbeat(t *testing.T) {
	run(t, []problemtest.Change{
		{Set: "controllers.seed.leaseResyncSeconds: 0", Class: harmful, Says: "restarted"},
		{Set: "controllers.seed.leaseResyncMissThreshold: 0", Class: harmful, Says: "restarted"},
		{Set: "controllers.seed.leaseResyncMissThreshold: 2000000000", Class: harmful, Says: "overflows"},
		{Set: "controllers.seed.leaseResyncMissThreshold: 1000"},
		{Set: "controllers.seed.leaseResyncSeconds: 40", Class: suspicious, Says: "Unknown"},
		{Set: "controllers.seed.leaseResyncSeconds: 39"},
	})
}

func TestBackups(t *testing.T) {
	run(t, []problemtest.Change{
		{Set: "controllers.backupEntry.deletionGracePeriodHours: -1", Class: harmful, Says: "at once"},
		{Set: "controllers.backupEntry.deletionGracePeriodHours: 9999999", Class: harmful, Says: "at once"},
		{Set: "controllers.backupEntry.deletionGracePeriodHours: 5124100", Class: suspicious, Says: "only 4 hours"},
		{Set: "controllers.backupEntry.deletionGracePeriodHours: 2562047"},
		{Set: "controllers.backupEntry.deletionGracePeriodHours: 0"},
		{Set: "controllers.backupEntry.deletionGracePeriodShootPurposes: [production]", Class: invalid, Says: "above 0"},
		{
			Set: "controllers.backupEntry: {deletionGracePeriodHours: 1, deletionGracePeriodShootPurposes: " +
				"[production, prod]}",
			Class: invalid, Says: "one of", At: "controllers.backupEntry.deletionGracePeriodShootPurposes[1]",
		},
		{Set: "controllers.shootState.concurrentSyncs: 0", Class: noteworthy, Says: "off"},
		{
			Set:   "controllers.shootState.concurrentSyncs: 0, controllers.shootState.syncPeriod: 1m",
			Class: noteworthy, Says: "off",
		},
		{Set: "controllers.shootState.syncPeriod: 14m", Class: harmful, Says: "no more"},
		{Set: "controllers.shootState.syncPeriod: 15m"},
	})
}

func TestHealthChecksAndTokens(t *testing.T) {
	run(t, []problemtest.Change{
		{Set: "controllers.shootCare.staleExtensionHealthChecks: {threshold: 5m}", Class: suspicious, Says: "turns off"},
		{Set: "controllers.shootCare.staleExtensionHealthChecks: {threshold: 10m, enabled: true}"},
		{Set: "controllers.shootCare.staleExtensionHealthChecks: {threshold: 10m, enabled: false}"},
		{
			Set:   "controllers.shootCare.conditionThresholds: [{type: EveryNodeReady, duration: -1s}]",
			Class: invalid, Says: "negative", At: "controllers.shootCare.conditionThresholds[0].duration",
		},
		{
			Set:   "controllers.seedCare.conditionThresholds: [{type: SystemComponentsHealthy}]",
			Class: suspicious, Says: "ignored", At: "controllers.seedCare.conditionThresholds[0].type",
		},
		{Set: "controllers.seedCare.conditionThresholds: [{type: SeedSystemComponentsHealthy}]"},
		{
			Set:   "controllers.tokenRequestorWorkloadIdentity.tokenExpirationDuration: -1s",
			Class: invalid, Says: "negative",
		},
		{
			Set:   "controllers.tokenRequestorWorkloadIdentity.tokenExpirationDuration: 9m",
			Class: harmful, Says: "every request",
		},
		{Set: "controllers.tokenRequestorWorkloadIdentity.tokenExpirationDuration: 10m", Release: 139},
		{Set: "controllers.tokenRequestorWorkloadIdentity.tokenExpirationDuration: 3600000000000", Release: 138},
		{
			Set:     "controllers.tokenRequestorWorkloadIdentity.tokenExpirationDuration: 3600000000000",
			Release: 139, Class: invalid, Says: "such as 6h",
		},
		{
			Set:     "controllers.tokenRequestorWorkloadIdentity.tokenExpirationDuration: 10m",
			Release: 138, Class: invalid, Says: "before Gardener 1.139",
		},
	})
}
