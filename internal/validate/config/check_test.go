package config_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/trellis/trellis/internal/core/kinds"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/apis"
	"github.com/trellis/trellis/defaulting"
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/config"
)

const (
	manager   = "apiVersion: controllermanager.config.gardener.cloud/v1alpha1\nkind: ControllerManagerConfiguration\n"
	scheduler = "apiVersion: scheduler.config.gardener.cloud/v1alpha1\nkind: SchedulerConfiguration\n"
	newest    = defaulting.NewestRelease
)

var known config.Kinds

func check(root *tree.Node, release int) []finding.Finding {
	return known.Check(root, release).Findings
}

func parse(t testing.TB, text string) *tree.Node {
	t.Helper()
	documents, err := tree.ParseAll([]byte(text))
	require.NoError(t, err)
	return documents[len(documents)-1].Root
}

func load(t testing.TB, path string) *tree.Node {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return parse(t, string(text))
}

func places(findings []finding.Finding) (list []string) {
	for _, found := range findings {
		list = append(list, found.Rule+" "+found.Path.String())
	}
	return list
}

func TestOneCauseGivesOneFinding(t *testing.T) {
	for _, c := range []struct{ text, place, says string }{
		{manager + "logLevel: warn", "config/invalid logLevel", "debug, info, error"},
		{manager + "server: {metrics: {port: 70000}}", "config/harmful server.metrics.port", "exits"},
		{manager + "featureGates: {a.b/c: true}", "config/harmful featureGates[a.b/c]", "exits"},
		{manager + "logLevel: no", "schema/type logLevel", "put it in quotes"},
		{manager + "featureGates: {AllAlpha: 1}", "schema/type featureGates.AllAlpha", "boolean"},
		{manager + "controllers: []", "schema/type controllers", "a map"},
		{
			manager + "controllers: {quota: {concurrentSyncs: '9'}}", "schema/type controllers.quota.concurrentSyncs",
			"remove the quotes",
		},
		{
			manager + "controllers: {quota: {concurrentSyncs: 1e30}}", "schema/invalid controllers.quota.concurrentSyncs",
			"int64",
		},
		{
			manager + "controllers: {managedSeedSet: {syncPeriod: 30}}", "schema/type controllers.managedSeedSet.syncPeriod",
			"duration",
		},
		{
			manager + "controllers: {managedSeedSet: {syncPeriod: null}}", "schema/type controllers.managedSeedSet.syncPeriod",
			"not null",
		},
		{
			manager + "controllers: {bastion: {maxLifetime: 1d}}", "schema/invalid controllers.bastion.maxLifetime",
			"longest unit",
		},
		{
			manager + "controllers: {bastion: {maxLifetime: 9999999h}}", "schema/invalid controllers.bastion.maxLifetime",
			"292 years",
		},
		{
			manager + "leaderElection: {renewDeadline: 1d, retryPeriod: 9s}", "schema/invalid leaderElection.renewDeadline",
			"duration",
		},
		{manager + "gardenClientConnection: {qps: 1e39}", "schema/invalid gardenClientConnection.qps", "float32"},
		{manager + "controllers: {project: {quotas: [config: {spec: {hard: {count/a.b: 1GB}}}]}}",
			"schema/invalid controllers.project.quotas[0].config.spec.hard[count/a.b]", "quantity"},
		{manager + "controllers: {project: {quotas: [a]}}", "schema/type controllers.project.quotas[0]", "a map"},
		{manager + "metadata: {name: a}", "schema/unknown-field metadata", "accepts and ignores"},
		{manager + "a.b: 1", "schema/unknown-field [a.b]", "unknown"},
		{manager + "seed: {}", "schema/unknown-field seed", "belongs under controllers"},
		{manager + "controllers: {logLevel: info}", "schema/unknown-field controllers.logLevel", "at the top level"},
		{
			manager + "controllers: {concurrentSyncs: 1}", "schema/unknown-field controllers.concurrentSyncs",
			"a section such as",
		},
		{
			manager + "controllers: {shootRetry: {retryDuration: 1m}}",
			"schema/unknown-field controllers.shootRetry.retryDuration", `"retryPeriod"`,
		},
		{
			scheduler + "schedulers: {shoot: {strategy: a}}", "schema/unknown-field schedulers.shoot.strategy",
			`"candidateDeterminationStrategy"`,
		},
		{scheduler + "gardenClientConnection: {qps: 1}", "schema/unknown-field gardenClientConnection", `"clientConnection"`},
		{
			manager + "server: {http: {port: 1}}", "config/unsupported-field server.http",
			"1.52, which ignores it; use server.healthProbes",
		},
		{manager + "controllers: {plant: {}}", "config/unsupported-field controllers.plant", "1.54"},
		{strings.Replace(manager, "v1alpha1", "v1", 1), "schema/unknown-kind apiVersion", "v1alpha1"},
		{
			strings.Replace(manager, "Configuration", "Config", 1), "schema/unknown-kind kind", "ControllerManagerConfiguration",
		},
		{
			strings.Replace(manager, "controllermanager", "scheduler", 1), "schema/unknown-kind apiVersion", "controllermanager",
		},
	} {
		findings := check(parse(t, c.text), newest)
		if assert.Equal(t, []string{c.place}, places(findings), c.text) {
			assert.Contains(t, findings[0].Message, c.says)
		}
	}
}

func TestStructureAndValuesAreReportedInOneRun(t *testing.T) {
	findings := check(parse(t, manager+`logformat: text
gardenClientConnection: {qps: fast, burst: -1}
server: {metrics: {port: 2718}}
controllers:
  shootState: {concurrentSyncs: -1, oops: 1}
  project: {minimumLifetimeDays: 0}
`), 115)
	assert.Equal(t, []string{
		"config/unsupported-field controllers.shootState",
		"schema/unknown-field logformat",
		"schema/type gardenClientConnection.qps",
		"config/invalid gardenClientConnection.burst",
		"config/suspicious controllers.project.minimumLifetimeDays",
		"config/harmful server.metrics.port",
	}, places(findings))
	assert.Equal(t, finding.Note, findings[4].Severity)
}

func TestAConflictWithADefaultPointsAtTheWrittenField(t *testing.T) {
	findings := check(parse(t, manager+"leaderElection:\n  leaderElect: true\n  renewDeadline: 20s\n"), newest)
	require.Equal(t, []string{"config/invalid leaderElection.leaseDuration"}, places(findings))
	assert.Equal(t, []int{5, 3}, []int{findings[0].Line, findings[0].Column})
	assert.Contains(t, findings[0].Message, "leaseDuration (15s, the default) must be above")
}

func TestNoMessageQuotesAString(t *testing.T) {
	findings := check(parse(t, manager+`logLevel: hunter2
gardenClientConnection: {contentType: hunter2, qps: hunter2}
leaderElection: {resourceLock: hunter2, resourceName: hunter2_, retryPeriod: hunter2}
server: {metrics: {bindAddress: hunter2}, healthProbes: {bindAddress: "hunter2:1"}}
controllers:
  seedExtensionsCheck: {conditionThresholds: [type: hunter2]}
  project:
    quotas:
    - config: {kind: hunter2}
      projectSelector: {matchLabels: {a: hunter2_}, matchExpressions: [{key: hunter2_, operator: hunter2}]}
`), newest)
	assert.Len(t, findings, 13)
	for _, found := range findings {
		assert.NotContains(t, found.Message+found.Help, "hunter2")
	}
}

func TestPartialSections(t *testing.T) {
	root := load(t, "../../../testdata/cases/43-gcm-partial-sections.yaml")
	assert.Empty(t, check(root, newest))
	defaulted, err := known.Default(root, newest)
	require.NoError(t, err)
	controllers := parse(t, string(defaulted)).Get("controllers")
	assert.Equal(t, "5", controllers.Get("project", "concurrentSyncs").Text)
	assert.Equal(t, "5m0s", controllers.Get("seed", "shootMonitorPeriod").Text)
	assert.Equal(t, "5", controllers.Get("certificateSigningRequest", "concurrentSyncs").Text)
	assert.Equal(t, "24h0m0s", controllers.Get("bastion", "maxLifetime").Text)
	assert.Nil(t, controllers.Get("event"))
}

func TestSilentTypos(t *testing.T) {
	const folder = "../../../testdata/cases/44-gcm-silent-typos/"
	root := load(t, folder+"typos.yaml")
	findings := check(root, newest)
	require.Equal(t, []string{
		"schema/unknown-field loglevel",
		"schema/unknown-field controllers.project.concurrentSync",
		"config/suspicious controllers.bastion.concurrentSyncs",
	}, places(findings))
	for _, found := range findings {
		assert.Contains(t, found.Message, "stricter than Gardener")
	}
	assert.Equal(t, finding.Unsafe, findings[0].Fix)
	assert.Equal(t, []finding.Edit{finding.RenameKey(tree.Keys("loglevel"), "logLevel")}, findings[0].Edits)
	_, err := known.Default(root, newest)
	assert.ErrorContains(t, err, "loglevel", "nothing is printed when a field would be lost")

	assert.Equal(t, []string{"config/invalid leaderElection.leaseDuration"},
		places(check(load(t, folder+"lease.yaml"), newest)))
}

// gardener-operator serialises Go values without defaulting them.
func TestUndefaultedZerosPass(t *testing.T) {
	for _, empty := range apis.Configurations() {
		if empty.Describe().Product.Oldest != defaulting.OldestRelease {
			continue // The others need more than zeros.
		}
		empty.GetObjectKind().SetGroupVersionKind(empty.Describe().GroupVersionKind)
		require.NoError(t, json.Unmarshal([]byte(`{"leaderElection": {"resourceNamespace": "kube-system"},
			"server": {"metrics": {}, "healthProbes": {}}, "schedulers": {"shoot": {}}}`), empty))
		root, err := tree.From(empty)
		require.NoError(t, err)
		require.Equal(t, "0s", root.Get("leaderElection", "leaseDuration").Str())
		assert.Empty(t, check(root, newest))
	}
}

func TestRecognises(t *testing.T) {
	const (
		group = "controllermanager.config.gardener.cloud"
		kind  = "ControllerManagerConfiguration"
	)
	for _, pair := range [][2]string{
		{group + "/v1alpha1", kind}, {group + "/v2", kind}, {group, kind}, {group + "/v1alpha1", "Typo"},
		{group + "/v1alpha1", ""},
		{"", kind}, {"controller-manager.config.gardener.cloud/v1alpha1", kind},
		{"scheduler.config.gardener.cloud/v1alpha1", kind},
	} {
		assert.True(t, kinds.IsConfiguration(pair[0], pair[1]), pair)
	}
	for _, pair := range [][2]string{
		{"", ""}, {"v1", "ConfigMap"}, {"dashboard.gardener.cloud/v1alpha1", kind},
		{"acid.zalan.do/v1", "OperatorConfiguration"}, {"operator.gardener.cloud/v1alpha1", "Garden"},
	} {
		assert.False(t, kinds.IsConfiguration(pair[0], pair[1]), pair)
	}
}

func TestCorpusExamplesAreClean(t *testing.T) {
	folder := os.Getenv("TRELLIS_CORPUS")
	if folder == "" {
		t.Skip("TRELLIS_CORPUS is not set")
	}
	files, err := filepath.Glob(filepath.Join(folder, "gardener-configs", "v1.*.yaml"))
	require.NoError(t, err)
	require.Len(t, files, 8)
	for _, file := range files {
		own, err := strconv.Atoi(strings.Split(filepath.Base(file), ".")[1])
		require.NoError(t, err)
		assert.Empty(t, check(load(t, file), own), file)
		assert.Empty(t, check(load(t, file), newest), file)
	}
}

func BenchmarkCheck(b *testing.B) {
	defaulted, err := known.Default(parse(b, manager), newest)
	require.NoError(b, err)
	root := parse(b, string(defaulted))
	for b.Loop() {
		require.Empty(b, check(root, newest))
	}
}
