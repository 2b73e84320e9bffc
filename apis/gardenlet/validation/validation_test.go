package validation_test

import (
	"testing"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/gardenlet/v1alpha1"
	"github.com/trellis/trellis/internal/testkit/problemtest"
)

const (
	invalid    = component.Invalid
	harmful    = component.Harmful
	suspicious = component.Suspicious
	noteworthy = component.Noteworthy
)

// sound passes in every release, since each clears the way to name credentials that it lacks.
const sound = `
gardenClientConnection.kubeconfigSecret: {name: kubeconfig, namespace: garden},
controllers.shootStatus.concurrentSyncs: 5,
seedConfig: {metadata: {name: one}, spec: {
  provider: {type: local, region: here, zones: [a, b]},
  networks: {pods: 10.1.0.0/16, services: 10.2.0.0/16},
  ingress: {domain: ingress.example.com, controller: {kind: nginx}},
  dns: {
    provider: {type: local, secretRef: {name: dns, namespace: garden},
      credentialsRef: &dns {apiVersion: v1, kind: Secret, name: dns, namespace: garden}},
    internal: {type: local, domain: internal.example.com, credentialsRef: *dns}}}}`

func run(t *testing.T, cases []problemtest.Change) {
	problemtest.RunChanges(t, sound, problemtest.AsFile[*v1alpha1.GardenletConfiguration], cases)
}

func TestTheSoundConfigurationPassesInEveryRelease(t *testing.T) {
	for release := component.OldestFullRelease; release <= component.NewestRelease; release++ {
		run(t, []problemtest.Change{{Release: release}})
	}
}

func TestDemandsOfAFile(t *testing.T) {
	run(t, []problemtest.Change{
		{
			Set:   "controllers.shootStatus: null",
			Class: harmful, Says: "panics", At: "controllers.shootStatus.concurrentSyncs",
		},
		{
			Set:     "controllers.shootStatus: {}",
			Release: 118, Class: harmful, Says: "panics", At: "controllers.shootStatus.concurrentSyncs",
		},
		{Set: "controllers.shootStatus: null", Release: 117},
		{Set: "seedConfig: null", Release: 129, Class: suspicious, Says: "self-hosted"},
		{Set: "seedConfig: null", Release: 128, Class: invalid, Says: "must be set"},
		{Set: "seedConfig.metadata.name: null", Release: 123, Class: invalid, Says: "must be set"},
		{Set: "seedConfig.metadata.name: null", Release: 122, Class: harmful, Says: "must be set"},
		{Set: "seedConfig.metadata.name: one.two", Class: harmful, Says: "DNS label"},
		{
			Set:   "gardenClientConnection: {bootstrapKubeconfig: {name: a, namespace: b}}",
			Class: suspicious, Says: "GARDEN_KUBECONFIG",
		},
		{Set: "gardenClientConnection: {kubeconfig: /kubeconfig}"},
	})
}

func TestSharedSections(t *testing.T) {
	run(t, []problemtest.Change{
		{Set: "leaderElection.retryPeriod: 9s", Class: harmful, Says: "process exits"},
		{Set: "leaderElection.resourceLock: endpoints", Class: harmful, Says: "process exits"},
		{Set: "server.metrics.port: 2728", Class: harmful, Says: "in use"},
		{Set: "server.metrics.port: 2730"},
		{Set: "etcdConfig.etcdController.workers: 0", Class: harmful, Says: "etcd-druid exits"},
		{
			Set:   "etcdConfig.featureGates.Unheard: true",
			Class: harmful, Says: "etcd-druid exits", At: "etcdConfig.featureGates[Unheard]",
		},
		{Set: "etcdConfig.deltaSnapshotRetentionPeriod: 48h"},
		{
			Set:   "featureGates.InPlaceNodeUpdates: true",
			Class: harmful, Says: "process exits", At: "featureGates[InPlaceNodeUpdates]",
		},
		{Set: "featureGates.NewVPN: true", Release: 127, Class: harmful, Says: "removed in", At: "featureGates[NewVPN]"},
		{Set: "featureGates.NewVPN: true", Release: 126},
		{Set: "featureGates.NewVPN: false", Release: 116, Class: harmful, Says: "locked", At: "featureGates[NewVPN]"},
		{Set: "featureGates.NewVPN: false", Release: 115},
	})
}

func TestConnectionAndResources(t *testing.T) {
	run(t, []problemtest.Change{
		{Set: "gardenClientConnection.gardenClusterCACert: not base64", Release: 142, Class: invalid, Says: "base64"},
		{Set: "gardenClientConnection.gardenClusterCACert: YQ==", Release: 142},
		{Set: "gardenClientConnection.kubeconfigValidity.validity: 9m", Class: invalid, Says: "at least 10m"},
		{Set: "gardenClientConnection.kubeconfigValidity.validity: 10m"},
		{
			Set:   "gardenClientConnection.kubeconfigValidity.autoRotationJitterPercentageMin: 0",
			Class: invalid, Says: "at least 1",
		},
		{
			Set:   "gardenClientConnection.kubeconfigValidity.autoRotationJitterPercentageMax: 101",
			Class: invalid, Says: "at most 100",
		},
		{
			Set:   "gardenClientConnection.kubeconfigValidity.autoRotationJitterPercentageMax: 60",
			Class: invalid, Says: "70, the default",
			At: "gardenClientConnection.kubeconfigValidity.autoRotationJitterPercentageMin",
		},
		{Set: "gardenClientConnection.kubeconfigValidity.autoRotationJitterPercentageMax: 71"},
		{Set: "resources: {reserved: {shoots: 1}}", Class: invalid, Says: "capacity", At: "resources.reserved[shoots]"},
		{
			Set:   "resources: {reserved: {shoots: 2}, capacity: {shoots: 1}}",
			Class: invalid, Says: "capacity", At: "resources.reserved[shoots]",
		},
		{Set: "resources: {reserved: {shoots: 2}, capacity: {shoots: 2}}"},
	})
}

func TestGateways(t *testing.T) {
	run(t, []problemtest.Change{
		{Set: "sni.ingress.serviceExternalIP: host", Class: invalid, Says: "IP address"},
		{Set: "sni.ingress.serviceExternalIP: 192.0.2.1"},
		{
			Set:   "exposureClassHandlers: [{name: A}]",
			Class: invalid, Says: "DNS label", At: "exposureClassHandlers[0].name",
		},
		{
			Set:   "exposureClassHandlers: [{name: a}, {name: a}]",
			Class: suspicious, Says: "only the first", At: "exposureClassHandlers[1].name",
		},
		{Set: "exposureClassHandlers: [{name: a}, {name: b}]"},
		{Set: "exposureClassHandlers: [{name: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx}]"},
		{
			Set:   "exposureClassHandlers: [{name: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx}]",
			Class: harmful, Says: "more than 41", At: "exposureClassHandlers[0].name",
		},
		{
			Set: "exposureClassHandlers: [{name: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, sni: {ingress: " +
				"{namespace: own}}}]",
		},
		{
			Set:   "exposureClassHandlers: [{name: a, sni: {ingress: {namespace: Own}}}]",
			Class: harmful, Says: "DNS label", At: "exposureClassHandlers[0].sni.ingress.namespace",
		},
		{
			Set:   "exposureClassHandlers: [{name: a, loadBalancerService: {class: a b}}]",
			Class: invalid, Says: "a name", At: "exposureClassHandlers[0].loadBalancerService.class",
		},
		{Set: "exposureClassHandlers: [{name: a, loadBalancerService: {class: example.com/a}}]"},
	})
}

func TestObservability(t *testing.T) {
	run(t, []problemtest.Change{
		{Set: "logging.vali.enabled: true", Class: suspicious, Says: "deleted"},
		{Set: "logging.victoriaLogs.enabled: true", Class: suspicious, Says: "deleted"},
		{Set: "logging.enabled: true"},
		{Set: "logging.vali.enabled: true, logging.enabled: true"},
		{
			Set:   "logging.victoriaLogs.enabled: true, logging.enabled: true",
			Class: suspicious, Says: "VictoriaLogsBackend",
		},
		{Set: "logging.victoriaLogs.enabled: true, logging.enabled: true, featureGates.VictoriaLogsBackend: true"},
		{Set: "featureGates.RemoveVali: true", Class: suspicious, Says: "does nothing", At: "featureGates[RemoveVali]"},
		{
			Set:   "logging.shootNodeLogging.shootPurposes: [production, prod]",
			Class: suspicious, Says: "no Shoot", At: "logging.shootNodeLogging.shootPurposes[1]",
		},
		{Set: "monitoring.shoot.remoteWrite.url: ''", Class: suspicious, Says: "each Shoot"},
		{Set: "monitoring.shoot.remoteWrite.url: 'https://example.com'"},
	})
}
