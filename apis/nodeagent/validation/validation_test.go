package validation_test

import (
	"testing"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/nodeagent/v1alpha1"
	"github.com/trellis/trellis/internal/testkit/problemtest"
)

const (
	invalid    = component.Invalid
	harmful    = component.Harmful
	suspicious = component.Suspicious

	system = "controllers.operatingSystemConfig"
)

var fine, flagged = problemtest.Fine, problemtest.Flagged

func runWith(t *testing.T, server v1alpha1.APIServer, cases []problemtest.Case) {
	sound := v1alpha1.NodeAgentConfiguration{APIServer: server}
	sound.APIServer.Server = "https://api.example.com"
	sound.Controllers.OperatingSystemConfig.SecretName = "worker"
	sound.Controllers.OperatingSystemConfig.KubernetesVersion = new("1.32.4")
	problemtest.Run(t, &sound, cases...)
}

func run(t *testing.T, cases ...problemtest.Case) {
	runWith(t, v1alpha1.APIServer{CAFile: "/ca.crt"}, cases)
}

// runOld is for releases before 1.147.
func runOld(t *testing.T, cases ...problemtest.Case) {
	runWith(t, v1alpha1.APIServer{CABundle: "Y2E="}, cases)
}

func TestFeatureGates(t *testing.T) {
	const gate = "featureGates[NodeAgentAuthorizer]"
	run(t,
		fine("", "featureGates: {AllAlpha: true}"),
		flagged("", "featureGates: {RemoveVali: false}", harmful, "featureGates[RemoveVali]", "exits"),
	)
	runOld(t,
		fine("", "featureGates: {NodeAgentAuthorizer: false}").In(122),
		fine("", "featureGates: {NodeAgentAuthorizer: true}").In(123),
		flagged("", "featureGates: {NodeAgentAuthorizer: false}", harmful, gate, "locked").In(123),
		flagged("", "featureGates: {NodeAgentAuthorizer: true}", harmful, gate, "removed").In(124),
	)
}

func TestAPIServer(t *testing.T) {
	run(t,
		flagged("apiServer", "server: ''", harmful, "server", "cannot join"),
		flagged("apiServer", "server: '', caFile: ''", harmful, "server", "cannot join"),
		flagged("", "apiServer: {server: ''}, clientConnection: {kubeconfig: /a}", suspicious, "apiServer.server", "join"),
		flagged("apiServer", "caFile: ''", harmful, "caFile", "no CA").In(147),
		flagged("apiServer", "caBundle: Y2E=", component.Unsupported, "caBundle", "caFile").In(147),
	)
	runOld(t,
		fine("apiServer", "").In(146),
		flagged("apiServer", "caBundle: ''", harmful, "caBundle", "no CA").In(146),
		flagged("apiServer", "caBundle: '-----BEGIN'", invalid, "caBundle", "base64").In(146),
	)
}

func TestKubernetesVersion(t *testing.T) {
	run(t,
		fine(system, "kubernetesVersion: v1.36.0-rc.1+build"),
		fine(system, "kubernetesVersion: '1.34'"),
		flagged(system, "kubernetesVersion: 1.37.0", invalid, "kubernetesVersion", "1.32 to 1.36"),
		flagged(system, "kubernetesVersion: 2.34.0", invalid, "kubernetesVersion", "1.32 to 1.36"),
		flagged(system, "kubernetesVersion: latest", invalid, "kubernetesVersion", "1.32 to 1.36"),
		flagged(system, "kubernetesVersion: null", invalid, "kubernetesVersion", "must be set"),
	)
	runOld(t,
		fine(system, "kubernetesVersion: 1.31.9").In(141),
		flagged(system, "kubernetesVersion: 1.31.9", invalid, "kubernetesVersion", "1.32 to 1.35").In(142),
		flagged(system, "kubernetesVersion: 1.32.0", invalid, "kubernetesVersion", "1.25 to 1.31").In(112),
		fine(system, "kubernetesVersion: 1.32.0").In(113),
	)
}

func TestTokens(t *testing.T) {
	const section, first = "controllers.token", "syncConfigs: [{secretName: a, path: /a}, "
	const credentials = "/var/lib/gardener-node-agent/credentials/"
	run(t,
		fine(section, first+"{secretName: b, path: "+credentials+"b}]"),
		flagged(section, first+"{secretName: a, path: /b}]", harmful, "syncConfigs[1].secretName", "never written"),
		flagged(section, first+"{secretName: a, path: /a}]", invalid, "syncConfigs[1].path", "must differ"),
		flagged(section, first+"{secretName: b, path: b}]", suspicious, "syncConfigs[1].path", "relative"),
		flagged(section, first+"{secretName: b, path: "+credentials+"/kubeconfig}]",
			harmful, "syncConfigs[1].path", "overwrites"),
	)
}

func TestOtherSections(t *testing.T) {
	const size = "kubeletDataVolumeSize"
	run(t,
		fine("bootstrap", size+": 53687091200"),
		fine("bootstrap", size+": 50000000000"),
		flagged("bootstrap", size+": 50", harmful, size, "bootstrap fails"),
		flagged("bootstrap", size+": 0", harmful, size, "bootstrap fails"),
		flagged("bootstrap", size+": 53687091201", harmful, size, "bootstrap fails"),
		fine("clientConnection", "qps: 100, burst: 130, kubeconfig: /a"),
		flagged("clientConnection", "qps: 100, burst: 130", component.Noteworthy, "", "first request"),
		fine("server", "healthProbes: {bindAddress: 127.0.0.1}, metrics: {port: 9100}"),
		flagged("server", "metrics: {port: 2751}", harmful, "metrics.port", "exits"),
		fine("controllers.systemdUnitCheck", "stuckThreshold: 30s"),
		flagged("controllers.systemdUnitCheck", "stuckThreshold: 29s", invalid, "stuckThreshold", "30s"),
	)
	runOld(t,
		fine("clientConnection", "qps: 100, burst: 130").In(115),
		flagged("controllers.systemdUnitCheck", "syncPeriod: 1s", component.Unsupported, "", "1.141").In(140),
	)
}

func TestAnyValueGetsAVerdict(t *testing.T) {
	problemtest.RunRandom(t, &v1alpha1.NodeAgentConfiguration{})
}
