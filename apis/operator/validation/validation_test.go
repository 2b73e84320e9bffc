package validation_test

import (
	"testing"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/operator/v1alpha1"
	"github.com/trellis/trellis/internal/testkit/problemtest"
)

const (
	invalid    = component.Invalid
	harmful    = component.Harmful
	suspicious = component.Suspicious
	noteworthy = component.Noteworthy
)

const sound = `controllers.networkPolicy.concurrentSyncs: 5`

func run(t *testing.T, cases []problemtest.Change) {
	problemtest.RunChanges(t, sound, problemtest.AsFile[*v1alpha1.OperatorConfiguration], cases)
}

func TestGates(t *testing.T) {
	run(t, []problemtest.Change{
		{
			Set:   "featureGates.DisableNginxIngressInSeed: false",
			Class: harmful, Says: "process exits", At: "featureGates[DisableNginxIngressInSeed]",
		},
		{Set: "featureGates.DisableNginxIngressInGarden: false"},
		{
			Set:     "featureGates.VPAInPlaceUpdates: true",
			Release: 148, Class: harmful, Says: "removed in Gardener 1.148", At: "featureGates[VPAInPlaceUpdates]",
		},
		{
			Set:     "featureGates.VPAInPlaceUpdates: false",
			Release: 146, Class: harmful, Says: "locked", At: "featureGates[VPAInPlaceUpdates]",
		},
		{Set: "featureGates.VPAInPlaceUpdates: false", Release: 145},
		{
			Set:     "featureGates.OpenTelemetryCollector: true",
			Release: 145, Class: harmful, Says: "new in", At: "featureGates[OpenTelemetryCollector]",
		},
		{Set: "featureGates.OpenTelemetryCollector: true", Release: 146},
		{Set: "featureGates.RemoveVali: true", Class: suspicious, Says: "does nothing", At: "featureGates[RemoveVali]"},
		{
			Set:   "featureGates: {RemoveVali: true, VictoriaLogsBackend: true}",
			Class: noteworthy, Says: "deleted", At: "featureGates[RemoveVali]",
		},
		{Set: "featureGates: {RemoveVali: false, VictoriaLogsBackend: true}"},
	})
}

func TestSharedSections(t *testing.T) {
	run(t, []problemtest.Change{
		{Set: "leaderElection.retryPeriod: 9s", Class: harmful, Says: "process exits"},
		{Set: "leaderElection.retryPeriod: 8s"},
		{Set: "leaderElection.resourceLock: configmapsleases", Class: harmful, Says: "process exits"},
		{Set: "leaderElection.resourceLock: leases"},
		{Set: "server.metrics.port: 2751", Class: harmful, Says: "in use"},
		{Set: "server.metrics.port: 2750", Class: harmful, Says: "in use"},
		{Set: "server.metrics.port: 2753"},
		{Set: "server.webhooks.port: -1", Class: suspicious, Says: "9443"},
		{Set: "virtualClientConnection.kubeconfig: /kubeconfig", Class: suspicious, Says: "ignored"},
		{Set: "runtimeClientConnection.kubeconfig: /kubeconfig"},
		{Set: "virtualClientConnection.burst: -1", Class: invalid, Says: "negative"},
		{Set: "virtualClientConnection.burst: -1", Release: 111, Class: harmful, Says: "negative"},
		{Set: "nodeToleration.defaultNotReadyTolerationSeconds: -1", Class: invalid, Says: "negative"},
		{Set: "nodeToleration.defaultNotReadyTolerationSeconds: 0"},
	})
}

func TestControllers(t *testing.T) {
	run(t, []problemtest.Change{
		{Set: "controllers.networkPolicy.concurrentSyncs: null", Class: invalid, Says: "no default"},
		{Set: "controllers.networkPolicy.concurrentSyncs: 0", Class: invalid, Says: "at least 1"},
		{Set: "controllers.garden.concurrentSyncs: 0", Class: invalid, Says: "at least 1"},
		{Set: "controllers.gardenletDeployer.concurrentSyncs: 0", Class: invalid, Says: "at least 1"},
		{Set: "controllers.garden.syncPeriod: 14s", Class: invalid, Says: "at least 15s"},
		{Set: "controllers.gardenCare.syncPeriod: 14s", Class: invalid, Says: "at least 15s"},
		{Set: "controllers.gardenCare.syncPeriod: 15s"},
		{Set: "controllers.extension.concurrentSyncs: 0", Class: suspicious, Says: "one worker"},
		{Set: "controllers.extensionRequired.concurrentSyncs: 0", Release: 110, Class: suspicious, Says: "one worker"},
		{Set: "controllers.extensionRequired.concurrentSyncs: 1", Release: 110},
		{Set: "controllers.extensionCare.syncPeriod: 0s", Class: harmful, Says: "not repeated"},
		{Set: "controllers.extensionCare.syncPeriod: 0s", Release: 116},
		{Set: "controllers.extensionCare.syncPeriod: 2s", Class: suspicious, Says: "only 1s"},
		{Set: "controllers.extensionCare.syncPeriod: 10s"},
		{
			Set:   "controllers.extensionCare.conditionThresholds: [{type: ExtensionHealthy, duration: 1m}]",
			Class: suspicious, Says: "RuntimeHealthy", At: "controllers.extensionCare.conditionThresholds[0].type",
		},
		{Set: "controllers.extensionCare.conditionThresholds: [{type: RuntimeHealthy, duration: 1m}]"},
		{
			Set: "controllers.gardenCare.conditionThresholds: [{type: VirtualComponentsHealthy}, {type: " +
				"VirtualComponentsHealthy}]",
			Class: suspicious, Says: "last counts", At: "controllers.gardenCare.conditionThresholds[1].type",
		},
	})
}

func TestETCD(t *testing.T) {
	run(t, []problemtest.Change{
		{Set: "controllers.garden.etcdConfig.etcdController.workers: 0", Class: harmful, Says: "etcd-druid exits"},
		{Set: "controllers.garden.etcdConfig.etcdController.workers: 1"},
		{Set: "controllers.garden.etcdConfig.custodianController.workers: 3", Class: suspicious, Says: "no effect"},
		{
			Set:   "controllers.garden.etcdConfig.deltaSnapshotRetentionPeriod: 48h",
			Class: suspicious, Says: "only the gardenlet",
		},
		{Set: "controllers.garden.etcdConfig.backupLeaderElection.reelectionPeriod: 5s"},
		{Set: "controllers.garden.etcdConfig.backupCompactionController.workers: 0"},
		{
			Set:   "controllers.garden.etcdConfig.backupCompactionController: {enableBackupCompaction: true, workers: 0}",
			Class: harmful, Says: "exits", At: "controllers.garden.etcdConfig.backupCompactionController.workers",
		},
		{
			Set: "controllers.garden.etcdConfig.backupCompactionController: {enableBackupCompaction: true, " +
				"eventsThreshold: -1}",
			Class: harmful, Says: "exits", At: "controllers.garden.etcdConfig.backupCompactionController.eventsThreshold",
		},
		{
			Set: "controllers.garden.etcdConfig.backupCompactionController: {enableBackupCompaction: true, " +
				"eventsThreshold: 0}",
		},
		{
			Set: "controllers.garden.etcdConfig.backupCompactionController: {enableBackupCompaction: true, " +
				"activeDeadlineDuration: -1s}",
			Class: harmful, Says: "exits",
			At: "controllers.garden.etcdConfig.backupCompactionController.activeDeadlineDuration",
		},
		{
			Set: "controllers.garden.etcdConfig.backupCompactionController: {enableBackupCompaction: true, " +
				"metricsScrapeWaitDuration: -1s}",
			Class: harmful, Says: "exits",
			At: "controllers.garden.etcdConfig.backupCompactionController.metricsScrapeWaitDuration",
		},
		{
			Set:   "controllers.garden.etcdConfig.featureGates.Unheard: false",
			Class: harmful, Says: "exits", At: "controllers.garden.etcdConfig.featureGates[Unheard]",
		},
		{
			Set:   "controllers.garden.etcdConfig.featureGates.UseEtcdWrapper: false",
			Class: harmful, Says: "locked", At: "controllers.garden.etcdConfig.featureGates[UseEtcdWrapper]",
		},
		{Set: "controllers.garden.etcdConfig.featureGates.UseEtcdWrapper: true", Release: 115},
		{
			Set:     "controllers.garden.etcdConfig.featureGates.UseEtcdWrapper: true",
			Release: 116, Class: harmful, Says: "exits", At: "controllers.garden.etcdConfig.featureGates[UseEtcdWrapper]",
		},
		{
			Set:     "controllers.garden.etcdConfig.featureGates.UseEtcdWrapper: true",
			Release: 124, Class: suspicious, Says: "no effect",
			At: "controllers.garden.etcdConfig.featureGates[UseEtcdWrapper]",
		},
		{Set: "controllers.garden.etcdConfig.featureGates.UseEtcdWrapper: true", Release: 137},
		{
			Set:     "controllers.garden.etcdConfig.featureGates.UpgradeEtcdVersion: true",
			Release: 138, Class: harmful, Says: "exits",
			At: "controllers.garden.etcdConfig.featureGates[UpgradeEtcdVersion]",
		},
		{Set: "controllers.garden.etcdConfig.featureGates.UpgradeEtcdVersion: true", Release: 139},
	})
}
