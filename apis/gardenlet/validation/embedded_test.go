package validation_test

import (
	"strings"
	"testing"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/gardenlet/v1alpha1"
	"github.com/trellis/trellis/internal/testkit/problemtest"
)

// leastSeed is all that a ManagedSeed must say about its Seed.
const leastSeed = `seedConfig.spec.dns.internal: {type: local, domain: example.com,
  credentialsRef: {apiVersion: v1, kind: Secret, name: dns, namespace: garden}}`

func runIn(t *testing.T, embedding v1alpha1.Embedding, cases []problemtest.Change) {
	base := leastSeed
	if embedding.Kind == "Gardenlet" {
		base = strings.Replace(sound, "name: one", "", 1)
	}
	problemtest.RunChanges(t, base, func(config *v1alpha1.GardenletConfiguration, report *component.Report) error {
		return config.CheckEmbedded(report, embedding)
	}, cases)
}

func TestInAManagedSeed(t *testing.T) {
	runIn(t, v1alpha1.Embedding{Kind: "ManagedSeed", MergeWithParent: true}, []problemtest.Change{
		{Set: "seedConfig: null"},
		{Set: "seedConfig.metadata.name: one", Class: invalid, Says: "API server refuses the ManagedSeed"},
		{Set: "seedConfig.spec.dns.internal: null", Class: invalid, Says: "must be set"},
		{Set: "seedConfig.spec.ingress.controller.kind: nginx"},
		{Set: "seedConfig.spec.backup.credentialsRef: {apiVersion: v1, kind: Secret, name: a, namespace: b}"},
		{Set: "seedConfig.spec.settings.topologyAwareRouting.enabled: true"},
		{
			Set:   "seedConfig.spec.settings.topologyAwareRouting.enabled: true, seedConfig.spec.provider.zones: [a]",
			Class: invalid, Says: "two zones",
		},
		{Set: "gardenClientConnection.kubeconfig: /kubeconfig", Class: invalid, Says: "bootstrapped"},
		{Set: "gardenClientConnection.kubeconfigValidity.autoRotationJitterPercentageMax: 60"},
		{
			Set: "gardenClientConnection.kubeconfigValidity: {autoRotationJitterPercentageMin: 60, " +
				"autoRotationJitterPercentageMax: 60}",
			Class: invalid, Says: "below", At: "gardenClientConnection.kubeconfigValidity.autoRotationJitterPercentageMin",
		},
		{Set: "leaderElection.renewDeadline: 20s"},
		{
			Set:   "leaderElection.retryPeriod: 9s, leaderElection.renewDeadline: 10s",
			Class: harmful, Says: "process exits",
		},
		{Set: "leaderElection.leaderElect: true", Class: invalid, Says: "leaseDuration"},
		{Set: "leaderElection.leaderElect: true", Release: 111},
		{Set: "resources.reserved.shoots: 250"},
		{Set: "resources.reserved.shoots: 251", Class: invalid, Says: "capacity", At: "resources.reserved[shoots]"},
		{Set: "logging.vali.enabled: true"},
		{Set: "logging.vali.enabled: true, logging.enabled: false", Class: suspicious, Says: "deleted"},
		{Set: "featureGates.RemoveVali: true"},
		{Set: "featureGates.NewVPN: true", Class: harmful, Says: "process exits", At: "featureGates[NewVPN]"},
		{Set: "controllers.backupEntry.deletionGracePeriodHours: -1", Class: harmful, Says: "at once"},
		{Set: "controllers.backupEntry.deletionGracePeriodShootPurposes: [production]", Class: invalid, Says: "above 0"},
		{Set: "controllers.seed.leaseResyncSeconds: 0"},
		{Set: "controllers.seed.leaseResyncSeconds: -1", Class: harmful, Says: "restarted"},
		{Set: "controllers.shoot.syncPeriod: 0s", Class: suspicious, Says: "periodically"},
		{Set: "controllers.shootState.syncPeriod: 1m"},
	})
}

func TestWithoutBootstrap(t *testing.T) {
	runIn(t, v1alpha1.Embedding{Bootstrap: "None", MergeWithParent: true}, []problemtest.Change{
		{Set: "gardenClientConnection.qps: 20"},
		{Set: "gardenClientConnection.kubeconfigSecret: {name: a, namespace: b}", Class: invalid, Says: "left out"},
		{Set: "gardenClientConnection.bootstrapKubeconfig: {name: a, namespace: b}", Class: invalid, Says: "left out"},
	})
}

func TestInAManagedSeedSet(t *testing.T) {
	runIn(t, v1alpha1.Embedding{Kind: "ManagedSeedSet"}, []problemtest.Change{
		{Set: "logLevel: debug"},
		{
			Set:   "gardenClientConnection.qps: 20",
			Class: invalid, Says: "must be set", At: "gardenClientConnection.kubeconfig",
		},
		{Set: "gardenClientConnection.kubeconfig: /kubeconfig"},
		{
			Set:   "seedConfig.spec.backup.credentialsRef: {apiVersion: v1, kind: Secret, name: a, namespace: b}",
			Class: invalid, Says: "must be set", At: "seedConfig.spec.backup.provider",
		},
		{Set: "seedConfig.spec.settings.topologyAwareRouting.enabled: true", Class: invalid, Says: "two zones"},
	})
}

func TestInAGardenlet(t *testing.T) {
	runIn(t, v1alpha1.Embedding{Kind: "Gardenlet"}, []problemtest.Change{
		{Set: "seedConfig: null, controllers: null, gardenClientConnection: null"},
		{Set: "controllers.controllerInstallationCare: {syncPeriod: 1m}", Class: harmful, Says: "rendered"},
		{Set: "controllers.controllerInstallationCare: {syncPeriod: 1m, concurrentSyncs: 5}"},
		{
			Set:   "controllers.controllerInstallationCare: {syncPeriod: 1m, concurrentSyncs: 0}",
			Class: suspicious, Says: "one worker", At: "controllers.controllerInstallationCare.concurrentSyncs",
		},
		{Set: "seedConfig.spec.provider.region: null", Class: harmful, Says: "refuses the Seed"},
		{Set: "seedConfig.spec.ingress.domain: null", Class: invalid, Says: "refuses the Gardenlet"},
		{Set: "logging.vali.enabled: true", Class: suspicious, Says: "deleted"},
		{Set: "controllers.shoot.syncPeriod: 0s", Class: harmful, Says: "periodically"},
		{Set: "controllers.shootState.syncPeriod: 1m", Class: harmful, Says: "no more"},
	})
}
