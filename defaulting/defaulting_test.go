package defaulting_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/trellis/trellis/apis/controllermanager/v1alpha1"
	"github.com/trellis/trellis/defaulting"
)

const (
	manager   = "apiVersion: controllermanager.config.gardener.cloud/v1alpha1\nkind: ControllerManagerConfiguration\n"
	scheduler = "apiVersion: scheduler.config.gardener.cloud/v1alpha1\nkind: SchedulerConfiguration\n"
)

type configuration = v1alpha1.ControllerManagerConfiguration

func TestSpellingsThatLoseNothing(t *testing.T) {
	const body = "logLevel: debug\ncontrollers:\n  quota:\n    concurrentSyncs: 8\n"
	want, err := defaulting.Decode([]byte(manager + body))
	require.NoError(t, err)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(manager + body)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"CRLF":       strings.ReplaceAll(manager+body, "\n", "\r\n"),
		"UTF-8 mark": "\ufeff" + manager + body,
		"UTF-16":     utf16,
		"dashes":     "# comment\n---\n" + manager + body + "---\n# nothing more\n",
		"no kind":    body,
		"JSON":       "{\n\t\"logLevel\": \"debug\", \"controllers\": {\"quota\": {\"concurrentSyncs\": 8}}}",
		"octal":      "logLevel: debug\ncontrollers: {quota: {concurrentSyncs: 010}, seed: null}",
		"whole":      "logLevel: debug\ncontrollers: {quota: {concurrentSyncs: 8.0}}",
		"merge":      "logLevel: debug\ncontrollers: {seed: &a {concurrentSyncs: 5}, quota: {<<: *a, concurrentSyncs: 8}}",
	} {
		got, err := defaulting.DecodeAs[configuration]([]byte(text))
		require.NoError(t, err, name)
		assert.Equal(t, want, got, name)
	}
	for _, empty := range []string{"", "# nothing", "{}", "---\n"} {
		got, err := defaulting.DecodeAs[configuration]([]byte(empty))
		require.NoError(t, err, empty)
		assert.Equal(t, "info", got.LogLevel)
	}
}

func TestEverythingLostIsReportedAtOnce(t *testing.T) {
	config, err := defaulting.DecodeAs[configuration]([]byte(manager+`LogLevel: debug
logFormat: json
logFormat: text
kubernetesLogLevel: 2
gardenClientConnection: {burst: 3000000000, kubeconfig: no}
leaderElection: {leaseDuration: null, leaderElect: "false"}
controllers:
  bastion: {maxLifetime: 1d, concurrentSyncs: "9"}
  shootState: {}
  project:
    quotas:
    - config: {spec: {hard: {pods: many, cpu: "1e-999999999"}}}
---
logLevel: error
`), defaulting.ForRelease(115))
	assert.EqualError(t, err, `logFormat is repeated on line 5, which discards the earlier value
there is a further document on line 16, but only the first is read
LogLevel is an unknown field; did you mean logLevel?
controllers.bastion.concurrentSyncs must be a number that fits the type int
controllers.bastion.maxLifetime must be a duration such as 30s or 1h30m, of at most 292 years
controllers.project.quotas[0].config.spec.hard[cpu] must be a quantity such as 100, 500m or 2Gi
controllers.project.quotas[0].config.spec.hard[pods] must be a quantity such as 100, 500m or 2Gi
gardenClientConnection.burst must be a number that fits the type int32
gardenClientConnection.kubeconfig must be a string
kubernetesLogLevel was removed in Gardener 1.52, which ignores it; use logLevel
leaderElection.leaderElect must be true or false
leaderElection.leaseDuration must be a duration such as 30s or 1h30m, of at most 292 years
controllers.shootState is new in Gardener 1.116, so 1.115 ignores it`)
	var strict *defaulting.StrictError
	require.ErrorAs(t, err, &strict)
	assert.Equal(t, "text", config.LogFormat, "the rest is returned")
	assert.Equal(t, 5, *config.Controllers.Bastion.ConcurrentSyncs)
}

func TestRefusals(t *testing.T) {
	for text, message := range map[string]string{
		"---\n---\n" + manager:                 "further document on line 3",
		manager + "---\n[":                     "text after the document",
		`{"logLevel": "a", "logLevel": "b"}`:   "logLevel is repeated",
		"a: [":                                 "line 1",
		"- a":                                  "must be a mapping",
		scheduler:                              "apiVersion and kind must be",
		"kind: [a]":                            "apiVersion and kind must be",
		strings.Replace(manager, "v1a", "", 1): "apiVersion and kind must be",
	} {
		_, err := defaulting.DecodeAs[configuration]([]byte(text))
		assert.ErrorContains(t, err, message, text)
	}
	_, err := defaulting.Decode([]byte("logLevel: info"))
	assert.ErrorContains(t, err, "apiVersion and kind must be")
	_, err = defaulting.Decode([]byte(manager), defaulting.ForRelease(defaulting.NewestRelease+1))
	assert.ErrorContains(t, err, "1.56 to 1.149")
	_, err = defaulting.Default(&configuration{}, defaulting.ForRelease(defaulting.OldestRelease-1))
	assert.ErrorContains(t, err, "1.56 to 1.149")
}

func TestFieldsAndDefaultsFollowTheRelease(t *testing.T) {
	for _, change := range []struct {
		text          string
		release       int
		before, after string
	}{
		{
			manager, 68, `"shootQuota":{"concurrentSyncs":5,"syncPeriod":"0s"}`,
			`"shootQuota":{"concurrentSyncs":5,"syncPeriod":"1h0m0s"}`,
		},
		{manager, 77, `"enableShootControlPlaneRestarter":null`, `"enableShootControlPlaneRestarter":true`},
		{manager, 98, "", `"credentialsBinding"`},
		{manager, 103, "", `"namespacedCloudProfile"`},
		{manager, 112, "", `"shootMigration"`},
		{manager, 116, "", `"seedReference"`},
		{manager, 116, "", `"shootState"`},
		{manager, 147, "", `"controllerDeploymentReference"`},
		{manager, 147, "", `"cacheSyncTimeout"`},
		{scheduler, 69, `"bindAddress":"0.0.0.0"`, `"bindAddress":""`},
		{
			scheduler + "schedulers: {backupBucket: {}}", 86, `"backupBucket":{"concurrentSyncs":0}`,
			`"backupBucket":{"concurrentSyncs":2}`,
		},
	} {
		t.Run(fmt.Sprint(change.release), func(t *testing.T) {
			under := func(release int) string {
				config, err := defaulting.Decode([]byte(change.text), defaulting.ForRelease(release))
				require.NoError(t, err)
				text, err := json.Marshal(config)
				require.NoError(t, err)
				return string(text)
			}
			assert.Contains(t, under(change.release), change.after)
			assert.Contains(t, under(change.release-1), change.before)
			assert.NotContains(t, under(change.release-1), change.after)
		})
	}
}

func TestTheLibraryLinksNothingOfTheChecker(t *testing.T) {
	linked, err := exec.Command("go", "list", "-deps", ".", "../validation").Output()
	require.NoError(t, err)
	require.Contains(t, string(linked), "trellis/apis")
	for _, heavy := range []string{"open-policy-agent", "trellis/internal", "jsonschema", "cobra"} {
		assert.NotContains(t, string(linked), heavy)
	}
}

func BenchmarkDecode(b *testing.B) {
	text := []byte(manager +
		"logLevel: debug\ncontrollers:\n  seed:\n    monitorPeriod: 1m\n  project:\n    minimumLifetimeDays: 45\n")
	for b.Loop() {
		_, err := defaulting.Decode(text)
		require.NoError(b, err)
	}
}

func BenchmarkDefault(b *testing.B) {
	for b.Loop() {
		_, err := defaulting.Default(&configuration{})
		require.NoError(b, err)
	}
}
