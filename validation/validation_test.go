package validation_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/controllermanager/v1alpha1"
	"github.com/trellis/trellis/defaulting"
	"github.com/trellis/trellis/validation"
)

const (
	manager   = "ControllerManagerConfiguration"
	scheduler = "SchedulerConfiguration"

	invalid    = component.Invalid
	harmful    = component.Harmful
	suspicious = component.Suspicious
	noteworthy = component.Noteworthy
)

// example is a configuration with one problem at most.
type example struct {
	// section holds the flow mapping in body. It has dots between its keys.
	section, body string
	release       int
	// class is empty for a legitimate value. The path starts at the section, and says is a part of the detail.
	class      component.Class
	path, says string
}

func fine(section, body string) example { return example{section: section, body: body} }

func flagged(section, body string, class component.Class, path, says string) example {
	return example{section: section, body: body, class: class, path: path, says: says}
}

func (e example) in(release int) example {
	e.release = release
	return e
}

func run(t *testing.T, kind string, examples ...example) {
	for _, e := range examples {
		t.Run(fmt.Sprint(kind, " ", e.section, " ", e.body, " ", e.release), func(t *testing.T) {
			text := e.body
			if e.section != "" {
				text = strings.ReplaceAll(e.section, ".", ": {") + ": {" + e.body +
					strings.Repeat("}", 1+strings.Count(e.section, "."))
			}
			release := validation.ForRelease(cmp.Or(e.release, defaulting.NewestRelease))
			config, err := defaulting.Decode(fmt.Appendf(nil, "kind: %s\n%s", kind, text), release)
			require.NoError(t, err)
			problems := validation.Inspect(config, release)
			var got []string
			for _, problem := range problems {
				got = append(got, string(problem.Class)+" "+problem.Err.Field)
			}
			if e.class == "" {
				assert.Empty(t, got)
				return
			}
			require.Equal(t, []string{string(e.class) + " " + strings.TrimPrefix(e.section+"."+e.path, ".")}, got)
			assert.Contains(t, problems[0].Err.Detail, e.says)
		})
	}
}

func TestStartUp(t *testing.T) {
	for _, c := range []struct{ kind, client, probesPort string }{
		{manager, "gardenClientConnection", "2718"}, {scheduler, "clientConnection", "10251"},
	} {
		const election = "leaderElection"
		listeners := func(probes, metrics string) string {
			return fmt.Sprintf("healthProbes: {port: 80, bindAddress: %q}, metrics: {port: 80, bindAddress: %q}", probes,
				metrics)
		}
		run(t, c.kind,
			flagged("server.metrics", "port: -1", harmful, "port", "exits"),
			flagged("server.healthProbes", "port: 65536", harmful, "port", "exits"),
			fine("server.metrics", "port: 65535"),
			flagged("server.metrics", "port: "+c.probesPort, harmful, "port", "the default"),
			flagged("server", listeners("10.0.0.1", "10.0.0.1"), harmful, "metrics.port", "in use"),
			flagged("server", listeners("::", "10.0.0.1"), harmful, "metrics.port", "in use"),
			flagged("server", listeners("10.0.0.1", "0.0.0.0"), harmful, "metrics.port", "in use"),
			flagged("server", listeners("fd00::1", "fd00:0::1"), harmful, "metrics.port", "in use"),
			fine("server", listeners("10.0.0.1", "10.0.0.2")),
			flagged("server.metrics", `bindAddress: "[::1]"`, harmful, "bindAddress", "brackets"),
			flagged("server.metrics", `bindAddress: "127.0.0.1:80"`, harmful, "bindAddress", "exits"),
			flagged("server.metrics", `bindAddress: "http://example.com"`, harmful, "bindAddress", "exits"),
			flagged("server.metrics", "bindAddress: 10.0.0.256", harmful, "bindAddress", "exits"),
			flagged("server.metrics", "bindAddress: localhost", suspicious, "bindAddress", "host name"),
			flagged("server.healthProbes", "bindAddress: Pod.example.", suspicious, "bindAddress", "host name"),
			flagged("server.healthProbes", "bindAddress: 127.0.0.1", suspicious, "bindAddress", "probes"),
			flagged("server.healthProbes", `bindAddress: "::1"`, suspicious, "bindAddress", "probes"),
			flagged("server.healthProbes", "bindAddress: localhost", suspicious, "bindAddress", "probes"),
			fine("server.metrics", "bindAddress: 127.0.0.1"),
			fine("server", `healthProbes: {bindAddress: "::", port: 0}, metrics: {bindAddress: 0.0.0.0, port: 0}`),

			flagged(election, "retryPeriod: 9s", harmful, "retryPeriod", "renewDeadline (10s, the default)"),
			flagged(election, "renewDeadline: 2s", harmful, "renewDeadline", "retryPeriod (2s, the default)"),
			flagged(election, "renewDeadline: 12s, retryPeriod: 10s", harmful, "renewDeadline", "exits"),
			fine(election, "renewDeadline: 12001ms, retryPeriod: 10s"),
			flagged(election, "resourceLock: endpointsleases", harmful, "resourceLock", "exits"),
			flagged(election, "leaseDuration: 900ms, renewDeadline: 500ms, retryPeriod: 100ms", harmful, "leaseDuration",
				"nobody leads"),
			flagged(election, "resourceName: My_Lock", harmful, "resourceName", "idles"),
			flagged(election, "resourceNamespace: a.b", harmful, "resourceNamespace", "idles"),
			flagged(election, "leaderElect: false, retryPeriod: -9s, resourceLock: x, resourceName: _", suspicious,
				"leaderElect", "two pods"),
			flagged(election, "renewDeadline: 20s", invalid, "leaseDuration", "(15s, the default)").in(112),
			flagged(election, "renewDeadline: 20s", harmful, "leaseDuration", "refuses to start").in(111),
			fine(election, `leaseDuration: 0s, renewDeadline: 0s, retryPeriod: "0", resourceLock: "", resourceName: "", `+
				`resourceNamespace: ""`),

			flagged("", "featureGates: {Foo: false}", harmful, "featureGates[Foo]", "exits"),
			fine("featureGates", "AllAlpha: true, AllBeta: false"),
			flagged(c.client, "contentType: application/xml", harmful, "contentType", "idles"),
			fine(c.client, "contentType: application/vnd.kubernetes.protobuf, qps: 0, burst: 0"),
			flagged(c.client, "qps: -1", suspicious, "qps", "throttling off"),
			flagged(c.client, "burst: 10", noteworthy, "burst", "(50, the default)"),
			flagged(c.client, "qps: 200", noteworthy, "qps", "(100, the default)"),
			fine(c.client, "qps: 100"),
			flagged(c.client, "burst: -1", invalid, "burst", "negative").in(112),
			flagged(c.client, "burst: -1", harmful, "burst", "negative").in(111),
			flagged("debugging", "enableContentionProfiling: true", suspicious, "enableContentionProfiling", "no effect"),
			flagged("debugging", "enableProfiling: true, enableContentionProfiling: true", suspicious, "enableProfiling",
				"authentication"),
			fine("", "logLevel: ''\nlogFormat: ''"),
		)
	}
}

func TestFeatureGatesFollowComponentAndRelease(t *testing.T) {
	const (
		nginx = "featureGates: {DisableNginxIngressInShoot: true}"
		ha    = "featureGates: {HAControlPlanes: true}"
	)
	run(t, manager, fine("", nginx).in(142),
		flagged("", nginx, harmful, "featureGates[DisableNginxIngressInShoot]", "1.141").in(141))
	run(t, scheduler, fine("", ha).in(57), flagged("", ha, harmful, "featureGates[HAControlPlanes]", "1.58").in(58),
		flagged("", nginx, harmful, "featureGates[DisableNginxIngressInShoot]", "exits"))
}

func TestScheduler(t *testing.T) {
	run(t, scheduler,
		fine("schedulers", "backupBucket: {concurrentSyncs: 9}, shoot: {concurrentSyncs: 0, "+
			"candidateDeterminationStrategy: MinimalDistance}"),
		flagged("schedulers.shoot", "candidateDeterminationStrategy: sameRegion", invalid, "candidateDeterminationStrategy",
			"SameRegion"),
	)
}

func TestEverySectionsWorkersAreChecked(t *testing.T) {
	sections := 0
	for member := range reflect.TypeFor[v1alpha1.ControllerManagerControllerConfiguration]().Fields() {
		name := component.JSONName(member.Tag)
		negative := suspicious
		rest := ""
		switch name {
		case "cacheSyncTimeout":
			continue
		case "shootState":
			negative = invalid
		case "managedSeedSet":
			rest = ", syncPeriod: 1m"
		}
		sections++
		run(t, manager,
			flagged("controllers."+name, "concurrentSyncs: 0"+rest, suspicious, "concurrentSyncs", "one worker"),
			flagged("controllers."+name, "concurrentSyncs: -1"+rest, negative, "concurrentSyncs", "Gardener"),
			fine("controllers."+name, "concurrentSyncs: 1"+rest))
	}
	assert.Equal(t, 27, sections)
}

func TestPeriods(t *testing.T) {
	for _, p := range []struct {
		section, key string
		class        component.Class
		says         string
	}{
		{"seed", "syncPeriod", harmful, "unnoticed"},
		{"shootQuota", "syncPeriod", harmful, "restart"},
		{"managedSeedSet", "syncPeriod", suspicious, "no periodic resync"},
		{"project", "staleSyncPeriod", suspicious, "stalls"},
		{"seedExtensionsCheck", "syncPeriod", suspicious, "Progressing"},
		{"seedBackupBucketsCheck", "syncPeriod", suspicious, "Progressing"},
	} {
		section := "controllers." + p.section
		run(t, manager,
			flagged(section, p.key+": 0s", p.class, p.key, p.says),
			flagged(section, p.key+": -1s", p.class, p.key, p.says).in(132),
			flagged(section, p.key+": 0s", harmful, p.key, "writes").in(131),
			flagged(section, p.key+": 0s", harmful, p.key, "writes").in(68),
			flagged(section, p.key+": 999ms", suspicious, p.key, "timeout"),
			fine(section, p.key+": 1s"))
	}
	run(t, manager,
		flagged("controllers.managedSeedSet", "", suspicious, "syncPeriod", "the default once the section is written"),
		flagged("controllers", "shootQuota: {syncPeriod: 1h}, managedSeedSet: {}", suspicious, "managedSeedSet.syncPeriod",
			"resync").in(67),
		flagged("", "", harmful, "controllers.shootQuota.syncPeriod", "the default before Gardener 1.68").in(67),
		fine("", "").in(68))
}

func TestControllers(t *testing.T) {
	const (
		seed        = "controllers.seed"
		project     = "controllers.project"
		hibernation = "controllers.shootHibernation"
	)
	const (
		extensions = "controllers.seedExtensionsCheck"
		buckets    = "controllers.seedBackupBucketsCheck"
	)
	run(t, manager,
		flagged("controllers", "cacheSyncTimeout: 0s", suspicious, "cacheSyncTimeout", "2m"),
		flagged("controllers", "cacheSyncTimeout: 1ms", suspicious, "cacheSyncTimeout", "exits"),
		flagged(seed, "monitorPeriod: 0s", harmful, "monitorPeriod", "Shoots"),
		flagged(seed, "monitorPeriod: -1s, shootMonitorPeriod: 1m", harmful, "monitorPeriod", "flap"),
		flagged(seed, "monitorPeriod: 2s", suspicious, "monitorPeriod", "flap"),
		flagged(seed, "monitorPeriod: 9s, syncPeriod: 5s", suspicious, "monitorPeriod", "slow"),
		flagged(seed, "monitorPeriod: 15s, syncPeriod: 20s", suspicious, "monitorPeriod", "later"),
		flagged(seed, "syncPeriod: 1m", suspicious, "syncPeriod", "(40s, the default)"),
		flagged(seed, "monitorPeriod: 999999h", suspicious, "monitorPeriod", "overflows"),
		flagged(seed, "shootMonitorPeriod: 0s", suspicious, "shootMonitorPeriod", "together"),
		fine(seed, "monitorPeriod: 10s, shootMonitorPeriod: 1s"),
		flagged("controllers.bastion", "maxLifetime: 0s", harmful, "maxLifetime", "at once"),
		flagged("controllers.event", "ttlNonShootEvents: 0s", suspicious, "ttlNonShootEvents", "at once"),
		flagged(hibernation, "triggerDeadlineDuration: 0s", harmful, "triggerDeadlineDuration", "ever fires"),
		flagged(hibernation, "triggerDeadlineDuration: 50ms", suspicious, "triggerDeadlineDuration", "missed"),
		flagged(hibernation, "triggerDeadlineDuration: 169h", suspicious, "triggerDeadlineDuration", "7 days"),
		fine(hibernation, "triggerDeadlineDuration: 168h"),
		flagged("controllers.shootRetry", "retryPeriod: 0s", suspicious, "retryPeriod", "rate limiting"),
		flagged("controllers.shootRetry", "retryJitterPeriod: -1s", suspicious, "retryJitterPeriod", "acts as 0"),
		fine("controllers.shootRetry", "retryJitterPeriod: 0s"),
		flagged("controllers.managedSeedSet", "maxShootRetries: -1, syncPeriod: 1m", suspicious, "maxShootRetries",
			"acts as 0"),
		fine("controllers.managedSeedSet", "maxShootRetries: 0, syncPeriod: 1m"),
		fine("controllers.shootMaintenance", "enableShootControlPlaneRestarter: false, enableShootCoreAddonRestarter: false"),

		flagged(project, "staleExpirationTimeDays: 0", harmful, "staleExpirationTimeDays", "never"),
		flagged(project, "staleExpirationTimeDays: 14", suspicious, "staleExpirationTimeDays", "(14, the default)"),
		flagged(project, "staleGracePeriodDays: 90", suspicious, "staleGracePeriodDays", "(90, the default)"),
		flagged(project, "staleExpirationTimeDays: 999999", harmful, "staleExpirationTimeDays", "-67520 days"),
		flagged(project, "staleGracePeriodDays: 106752", harmful, "staleGracePeriodDays", "overflows"),
		flagged(project, "minimumLifetimeDays: 106752", harmful, "minimumLifetimeDays", "overflows"),
		fine(project, "staleExpirationTimeDays: 106751, staleGracePeriodDays: 0"),
		flagged(project, "minimumLifetimeDays: -1", suspicious, "minimumLifetimeDays", "acts as 0"),
		flagged(project, "staleGracePeriodDays: -1", suspicious, "staleGracePeriodDays", "acts as 0"),
		flagged(project, "minimumLifetimeDays: 0", noteworthy, "minimumLifetimeDays", "at once"),

		flagged(extensions, "conditionThresholds: [type: BackupBucketsReady]", suspicious, "conditionThresholds[0].type",
			"ignored"),
		flagged(buckets, "conditionThresholds: [duration: 1m]", suspicious, "conditionThresholds[0].type", "ignored"),
		flagged(extensions, "conditionThresholds: [type: ExtensionsReady, type: ExtensionsReady]", suspicious,
			"conditionThresholds[1].type", "first"),
		flagged(extensions, "conditionThresholds: [{type: ExtensionsReady, duration: -1s}]", suspicious,
			"conditionThresholds[0].duration", "single pass"),
		fine(buckets, "conditionThresholds: [{type: BackupBucketsReady, duration: 0s}]"),
	)
}

func TestQuotas(t *testing.T) {
	const (
		project = "controllers.project"
		limit   = "spec: {hard: {pods: 1}}"
	)
	const (
		typed = "config: {apiVersion: v1, kind: ResourceQuota, " + limit + "}"
		gold  = "projectSelector: {matchLabels: {tier: gold}}"
	)
	template := func(body string, class component.Class, path, says string) example {
		return flagged(project, "quotas: [config: {"+body+"}]", class, "quotas[0].config"+path, says)
	}
	badValue := "quotas: [{" + typed + ", projectSelector: {matchExpressions: [{key: a, operator: In, values: [-]}]}}]"
	run(t, manager,
		template("kind: LimitRange", harmful, ".kind", "anyway"),
		template("apiVersion: v2, "+limit, harmful, ".apiVersion", "anyway"),
		template(limit, "", "", "").in(112),
		template(limit, invalid, "", "kind ResourceQuota").in(111),
		template("", invalid, "", "is required").in(111),
		fine(project, "quotas: [{"+typed+"}]").in(111),
		flagged(project, "quotas: [{}]", suspicious, "quotas[0].config.spec.hard", "without limits"),
		template("spec: {hard: {count/secrets: -1}}", harmful, ".spec.hard[count/secrets]", "negative"),
		template("spec: {hard: {shoots: 1}}", harmful, ".spec.hard[shoots]", "Failed"),
		template("spec: {hard: {count/a/b: 1}}", harmful, ".spec.hard[count/a/b]", "Failed"),
		template("spec: {hard: {pods: 1.5}}", harmful, ".spec.hard[pods]", "whole"),
		template(`spec: {hard: {count/shoots.core.gardener.cloud: "0", limits.cpu: 500m, requests.hugepages-2Mi: 1Gi}}`, "",
			"", ""),
		template("metadata: {labels: {a: b}, annotations: {c: d}}, "+limit, "", "", ""),
		template("metadata: {name: a}, "+limit, suspicious, ".metadata.name", "ignored"),
		template("metadata: {namespace: a}, "+limit, suspicious, ".metadata.namespace", "ignored"),
		template("spec: {hard: {pods: 1}, scopes: [BestEffort]}", suspicious, ".spec.scopes", "ignored"),
		template("spec: {hard: {pods: 1}, scopeSelector: {}}", suspicious, ".spec.scopeSelector", "ignored"),
		flagged(project, fmt.Sprintf("quotas: [{%s}, {%[1]s, %s}]", typed, gold), suspicious, "quotas[1]", "all Projects"),
		flagged(project, fmt.Sprintf("quotas: [{%s, %s}, {%[1]s, %s}]", typed, gold), suspicious, "quotas[1]",
			"same Projects"),
		fine(project, fmt.Sprintf("quotas: [{%s, %s}, {%[1]s, projectSelector: {}}]", typed, gold)),
		flagged(project, badValue, invalid, "quotas[0].projectSelector.matchExpressions[0].values[0]", "refuses").in(127),
		flagged(project, badValue, harmful, "quotas[0].projectSelector.matchExpressions[0].values[0]", "reconciled").in(126),
	)
}

func TestAnUndefaultedValueIsJudgedAndLeftAlone(t *testing.T) {
	var config v1alpha1.ControllerManagerConfiguration
	require.NoError(t, json.Unmarshal([]byte(`{"gardenClientConnection": {"burst": 1}, "logLevel": "warn",
		"controllers": {"shootState": {}, "bastion": {"concurrentSyncs": 0, "maxLifetime": "0s"}}}`), &config))
	original := config.DeepCopy()
	problems := validation.Inspect(&config, validation.ForRelease(115))
	assert.Equal(t, original, &config)

	paths := func(list field.ErrorList) (fields []string) {
		for _, err := range list {
			fields = append(fields, err.Field)
		}
		return fields
	}
	assert.Equal(t, []string{"controllers.shootState", "logLevel", "controllers.bastion.maxLifetime"},
		paths(problems.Errors()))
	assert.Equal(t, []string{"controllers.bastion.concurrentSyncs"}, paths(problems.Warnings()))
	assert.Equal(t, []string{"gardenClientConnection.burst"}, paths(problems.Notes()))
	assert.Equal(t, []string{"logLevel"}, paths(validation.Validate(&config)))
	assert.ErrorContains(t, validation.Validate(&config, validation.ForRelease(1)).ToAggregate(),
		"unknown Gardener release")
}

func BenchmarkInspect(b *testing.B) {
	for b.Loop() {
		require.Empty(b, validation.Inspect(&v1alpha1.ControllerManagerConfiguration{}))
	}
}
