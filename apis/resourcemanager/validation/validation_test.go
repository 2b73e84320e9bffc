package validation_test

import (
	"strings"
	"testing"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/resourcemanager/v1alpha1"
	"github.com/trellis/trellis/internal/testkit/problemtest"
)

const (
	invalid     = component.Invalid
	harmful     = component.Harmful
	unsupported = component.Unsupported
	suspicious  = component.Suspicious
	noteworthy  = component.Noteworthy

	on = "enabled: true, "
)

var fine, flagged = problemtest.Fine, problemtest.Flagged

func run(t *testing.T, cases ...problemtest.Case) {
	var sound v1alpha1.ResourceManagerConfiguration
	sound.LeaderElection.ResourceNamespace = "garden"
	sound.Server.Webhooks.TLS.ServerCertDir = "/tls"
	problemtest.Run(t, &sound, cases...)
}

func TestSharedSections(t *testing.T) {
	run(t,
		fine("leaderElection", "retryPeriod: 8s"),
		flagged("leaderElection", "retryPeriod: 9s", harmful, "retryPeriod", "exits"),
		flagged("leaderElection", "resourceLock: configmaps", harmful, "resourceLock", "exits"),
		flagged("leaderElection", "resourceNamespace: ''", invalid, "resourceNamespace", "no default").In(110),
		fine("server", "healthProbes: {port: 8080}, metrics: {port: 8081}"),
		flagged("server", "healthProbes: {port: 8080}", harmful, "healthProbes.port", "exits"),
		flagged("server", "metrics: {port: -1}", invalid, "metrics.port", "negative"),
		flagged("server", "metrics: {port: 65536}", harmful, "metrics.port", "exits"),
		flagged("server", "webhooks: {port: -1}", suspicious, "webhooks.port", "9443"),
		flagged("server.webhooks.tls", "serverCertDir: ''", suspicious, "serverCertDir", "temporary"),
		fine("targetClientConnection", "cacheResyncPeriod: 10s, namespaces: [kube-system]"),
		flagged("targetClientConnection", "cacheResyncPeriod: 9s", invalid, "cacheResyncPeriod", "10s"),
		flagged("sourceClientConnection", "namespaces: ['*']", suspicious, "namespaces[0]", "matches none"),
	)
}

func TestControllers(t *testing.T) {
	const section, managed, critical = "controllers", "controllers.managedResource", "controllers.nodeCriticalComponents"
	run(t,
		fine(section, "clusterID: <default>"),
		flagged(section, "clusterID: <cluster>", noteworthy, "clusterID", "exit"),
		fine(section, "resourceClass: "+strings.Repeat("a", 37)),
		flagged(section, "resourceClass: "+strings.Repeat("a", 38), harmful, "resourceClass", "finalizer"),
		flagged(section, "resourceClass: a b", harmful, "resourceClass", "finalizer"),
		flagged(section, "resourceClass: a/b", harmful, "resourceClass", "finalizer"),
		flagged(section, "resourceClass: '*'", noteworthy, "resourceClass", "deletes").In(118),
		flagged(section, "resourceClass: '*'", harmful, "resourceClass", "1.118").In(117),
		fine(section, "cacheSyncTimeout: 5m"),
		flagged(section, "cacheSyncTimeout: 0s", suspicious, "cacheSyncTimeout", "2m"),
		fine(managed, "managedByLabelValue: my-team_1, syncPeriod: 15s"),
		flagged(managed, "managedByLabelValue: my team", harmful, "managedByLabelValue", "refuses every object"),
		flagged(managed, "syncPeriod: 14s", invalid, "syncPeriod", "15s"),
		fine(critical, on+"backoff: 1s, concurrentSyncs: 1"),
		flagged(critical, on+"backoff: 0s", suspicious, "backoff", "keeps its taint"),
		flagged(critical, on+"concurrentSyncs: 0", suspicious, "concurrentSyncs", "one worker"),
		flagged("controllers.nodeAgentReconciliationDelay", on+"minDelay: 6m", invalid, "minDelay", "5m0s, the default"),
	)
}

func TestNetworkPolicy(t *testing.T) {
	const section = "controllers.networkPolicy"
	const malformed = "namespaceSelectors: [matchExpressions: [{key: a, operator: Is}]]"
	const pods = "ingressControllerSelector.podSelector"
	run(t,
		flagged(section, on+malformed, harmful, "namespaceSelectors[0].matchExpressions[0].operator", "exits"),
		fine(section, "enabled: false, "+malformed),
		flagged(section, on+"namespaceSelectors: [matchLabels: {a: b}]", noteworthy, "namespaceSelectors", "deleted"),
		fine(section, on+"namespaceSelectors: []"),
		fine(section, on+"namespaceSelectors: [matchLabels: {a: b}, {}]"),
		fine(section, on+"namespaceSelectors: [matchLabels: {gardener.cloud/role: shoot}, matchLabels: {a: b}]"),
		fine(section, on+"ingressControllerSelector: {namespace: a, podSelector: {matchLabels: {a: b}}}"),
		flagged(section, on+"ingressControllerSelector: {namespace: a}", suspicious, pods, "every pod"),
		flagged(section, on+"ingressControllerSelector: {namespace: a, podSelector: {matchLabels: {a: b c}}}",
			harmful, pods+".matchLabels", "refuses"),
	)
}

func TestWebhooks(t *testing.T) {
	const host, system = "webhooks.kubernetesServiceHost", "webhooks.systemComponentsConfig"
	run(t,
		fine(host, on+"host: api.example.com"),
		fine(host, on+"host: 'fd00::1'"),
		flagged(host, on, harmful, "host", "cannot find the API server"),
		flagged(host, on+"host: 'https://api.example.com'", harmful, "host", "scheme"),
		flagged(host, on+"host: 'api.example.com:443'", harmful, "host", "port"),
		fine(system, on+"podNodeSelector: {example.org/a: 'true'}, podTolerations: [operator: Exists]"),
		flagged(system, on+"podNodeSelector: {a b: c}", harmful, "podNodeSelector[a b]", "label key"),
		flagged(system, on+"podNodeSelector: {a: b c}", harmful, "podNodeSelector[a]", "label value"),
		flagged(system, on+"nodeSelector: {a: b c}", suspicious, "nodeSelector[a]", "no node"),
		fine(system, "enabled: false, podNodeSelector: {a: b c}"),
		flagged(system, "enabled: false, podTolerations: [value: a]", invalid, "podTolerations[0].operator", "Exists"),
		flagged(system, on+"podTolerations: [{key: a, value: b c}]", invalid, "podTolerations[0].value", "label"),
		flagged(system, on+"podTolerations: [{key: a, effect: Never}]", invalid, "podTolerations[0].effect", "NoSchedule"),
	)
}

func TestAForgottenSwitchIsToldFromOneThatIsOff(t *testing.T) {
	for section, setting := range map[string]string{
		"controllers.garbageCollector":             "syncPeriod: 1h",
		"controllers.csrApprover":                  "machineNamespace: a",
		"controllers.istioClusterConfiguration":    "concurrentSyncs: 2",
		"controllers.networkPolicy":                "concurrentSyncs: 2",
		"controllers.nodeCriticalComponents":       "backoff: 5s",
		"controllers.nodeAgentReconciliationDelay": "maxDelay: 1m",
		"controllers.tokenRequestor":               "concurrentSyncs: 2",
		"webhooks.highAvailabilityConfig":          "defaultNotReadyTolerationSeconds: 60",
		"webhooks.kubernetesServiceHost":           "host: a",
		"webhooks.systemComponentsConfig":          "nodeSelector: {a: b}",
		"webhooks.podSchedulerName":                "schedulerName: a",
		"webhooks.projectedTokenMount":             "expirationSeconds: 600",
		"webhooks.nodeAgentAuthorizer":             "machineNamespace: a",
	} {
		run(t,
			flagged(section, setting, suspicious, "", "does not run"),
			fine(section, on+setting),
			fine(section, "enabled: false, "+setting),
		)
	}
}

func TestReleases(t *testing.T) {
	const approver, authorizer = "controllers.csrApprover", "webhooks.nodeAgentAuthorizer"
	const invalidator = "tokenInvalidator: {enabled: true}"
	run(t,
		fine(approver, on+"machineNamespace: ''").In(121),
		flagged(approver, on+"machineNamespace: ''", invalid, "machineNamespace", "left out").In(122),
		flagged(authorizer, on, invalid, "machineNamespace", "must be set").In(121),
		fine(authorizer, on).In(122),
		fine("", "controllers: {"+invalidator+"}, webhooks: {"+invalidator+"}").In(114),
		flagged("", "webhooks: {"+invalidator+"}", invalid, "controllers.tokenInvalidator", "exactly when").In(114),
		flagged("controllers", invalidator, unsupported, "tokenInvalidator", "removed").In(115),
		fine("webhooks.endpointSliceHints", on).In(141),
		flagged("webhooks.endpointSliceHints", on, unsupported, "", "removed").In(142),
		flagged("webhooks.vpaInPlaceUpdates", on, unsupported, "", "1.133").In(132),
		fine("webhooks.vpaInPlaceUpdates", on).In(133),
	)
}

func TestAnyValueGetsAVerdict(t *testing.T) {
	problemtest.RunRandom(t, &v1alpha1.ResourceManagerConfiguration{})
}
