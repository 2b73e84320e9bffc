package validation_test

import (
	"strings"
	"testing"

	"github.com/trellis/trellis/apis/admissioncontroller/v1alpha1"
	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/internal/testkit/problemtest"
)

const (
	invalid    = component.Invalid
	harmful    = component.Harmful
	suspicious = component.Suspicious

	admission = "server.resourceAdmissionConfiguration"
)

var fine, flagged = problemtest.Fine, problemtest.Flagged

func run(t *testing.T, cases ...problemtest.Case) {
	var sound v1alpha1.AdmissionControllerConfiguration
	sound.Server.Webhooks.TLS.ServerCertDir = "/tls"
	problemtest.Run(t, &sound, cases...)
}

// limits takes entries that start with their resources, and gives them Gardener's core group in any version.
func limits(entries ...string) string {
	const start = "{apiGroups: [core.gardener.cloud], apiVersions: ['*'], resources: "
	return "limits: [" + start + strings.Join(entries, "}, "+start) + "}]"
}

func TestAmounts(t *testing.T) {
	run(t,
		fine(admission, limits("[shoots], size: 100k")),
		flagged(admission, limits("[shoots], size: 0"), harmful, "limits[0].size", "is refused"),
		flagged(admission, limits("[shoots], size: 100"), harmful, "limits[0].size", "is refused"),
		flagged(admission, limits("[shoots], size: 100m"), harmful, "limits[0].size", "is refused"),
		flagged(admission, limits("[shoots], size: 0")+", operationMode: log", suspicious, "limits[0].size", "once"),
		flagged(admission, limits("[shoots], size: -1"), invalid, "limits[0].size", "negative"),
		flagged(admission, limits("[shoots]"), invalid, "limits[0]", "a size or a count").In(132),
		flagged(admission, limits("[shoots]"), harmful, "limits[0].size", "0 bytes").In(131),
		fine(admission, limits("[projects], count: 200")).In(132),
		flagged(admission, limits("[projects], size: 1M, count: 9"), component.Unsupported, "limits[0].count", "").In(131),
		flagged(admission, limits("[shoots], count: 200"), suspicious, "limits[0].count", "never enforced"),
		flagged(admission, limits("[shoots], count: 0"), suspicious, "limits[0].count", "never enforced"),
		flagged(admission, limits("[projects], count: 0"), suspicious, "limits[0].count", "create"),
		flagged(admission, limits("[projects], count: -1"), invalid, "limits[0].count", "negative"),
		fine(admission, "limits: [{apiGroups: [example.org], apiVersions: [v1], resources: [shoots], count: 1}]"),
		flagged(admission, "operationMode: Block", invalid, "operationMode", "block, log"),
	)
}

func TestOrder(t *testing.T) {
	run(t,
		fine(admission, limits("[shoots], size: 100k", "['*'], size: 1M")),
		flagged(admission, limits("['*'], size: 1M", "[shoots], size: 0"), suspicious, "limits[1]", "limits[0] matches"),
		fine(admission, limits("[projects], size: 1M, count: 9")),
		flagged(admission, limits("[projects], size: 1M", "[projects], count: 9"), suspicious, "limits[1]", "never used"),
		flagged(admission, limits("[projects], size: 1M", "[seeds, projects], count: 9"),
			suspicious, "limits[1].resources[1]", "never used"),
		fine(admission, "limits: [{apiGroups: [a], apiVersions: [v1], resources: [bs], size: 1M}, "+
			"{apiGroups: [a], apiVersions: [v1, v2], resources: [bs], size: 2M}]"),
	)
}

func TestNames(t *testing.T) {
	secrets := func(lists string) string { return "limits: [{resources: [secrets], size: 1M, " + lists + "}]" }
	run(t,
		flagged(admission, limits("[Shoot], size: 0"), suspicious, "limits[0].resources[0]", "matches nothing"),
		flagged(admission, limits("[shoot], size: 1M"), suspicious, "limits[0].resources[0]", "plural"),
		flagged(admission, limits("[backupentry], size: 1M"), suspicious, "limits[0].resources[0]", "plural"),
		flagged(admission, limits("[''], size: 1M"), invalid, "limits[0].resources[0]", "empty"),
		fine(admission, limits("[sheep], size: 1M")),
		fine(admission, secrets("apiGroups: [''], apiVersions: [v1]")),
		flagged(admission, secrets("apiGroups: [core], apiVersions: [v1]"), suspicious, "limits[0].apiGroups[0]", `""`),
		flagged(admission, secrets("apiGroups: ['*.io'], apiVersions: [v1]"), suspicious, "limits[0].apiGroups[0]", "whole"),
		flagged(admission, secrets("apiGroups: [a], apiVersions: [a/v1]"), suspicious, "limits[0].apiVersions[0]", "group"),
		flagged(admission, secrets("apiGroups: ['']"), invalid, "limits[0].apiVersions", "an entry"),
	)
}

func TestSubjects(t *testing.T) {
	subject := func(body string) string { return "unrestrictedSubjects: [{" + body + "}]" }
	const name, namespace = "unrestrictedSubjects[0].name", "unrestrictedSubjects[0].namespace"
	run(t,
		fine(admission, subject("kind: Group, name: 'gardener.cloud:system:seeds'")),
		fine(admission, subject("kind: User, name: serviceaccount")),
		flagged(admission, subject("kind: Group, name: 'system:serviceaccounts'"), suspicious, name, "no service"),
		flagged(admission, subject("kind: User, name: 'system:serviceaccount:a:b'"), suspicious, name, "no service"),
		flagged(admission, subject("kind: User, name: '*'"), suspicious, name, "everyone"),
		flagged(admission, subject("kind: Group, name: 'system:authenticated'"), suspicious, name, "everyone"),
		fine(admission, subject("kind: ServiceAccount, name: '*', namespace: garden")),
		flagged(admission, subject("kind: ServiceAccount, name: a, namespace: '*'"), suspicious, namespace, "nobody"),
		flagged(admission, subject("kind: ServiceAccount, name: 'a-*', namespace: b"), suspicious, name, "nobody"),
		flagged(admission, subject("kind: ServiceAccount, name: a"), invalid, namespace, "must be set"),
	)
}

func TestServer(t *testing.T) {
	run(t,
		fine("server", "enableDebugHandlers: false"),
		flagged("server", "enableDebugHandlers: true", component.Noteworthy, "enableDebugHandlers", "graph"),
		fine("server", "metrics: {port: 8080}"),
		flagged("server", "metrics: {port: 2721}", harmful, "metrics.port", "exits"),
		flagged("server", "healthProbes: {port: 70000}", harmful, "healthProbes.port", "exits"),
		flagged("server", "webhooks: {port: -1}", suspicious, "webhooks.port", "9443"),
		flagged("server.webhooks.tls", "serverCertDir: ''", suspicious, "serverCertDir", "temporary"),
	)
}

func TestAnyValueGetsAVerdict(t *testing.T) {
	problemtest.RunRandom(t, &v1alpha1.AdmissionControllerConfiguration{})
}
