package policies_test

import (
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"github.com/trellis/trellis/defaulting/ha"
	"github.com/trellis/trellis/internal/core/rules"
	"github.com/trellis/trellis/internal/settings"
	"github.com/trellis/trellis/internal/testkit"
)

// A test of package workload proves that this file is what its scheduler example builds.
const schedulerFile = "../defaulting/workload/testdata/scheduler.yaml"

func TestSchedulerFromTheLibraryMeetsEachConventionOnce(t *testing.T) {
	scheduler, flags := testkit.Read(t, schedulerFile)[schedulerFile], settings.Layer{Profile: rules.Gardener}
	require.Empty(t, testkit.Check(t, flags, scheduler))
	for removed, want := range map[string][]string{
		` +high-availability-config\S+ controller\n`: {"gardener/ha-type", "ha/replicas"},
		`(?s)---\napiVersion: policy/v1.*`:           {"ha/pdb-missing"},
		` +unhealthyPodEvictionPolicy: .*\n`:         {"ha/pdb-unhealthy-eviction"},
		` +revisionHistoryLimit: .*\n`:               {"gardener/revision-history"},
		` +priorityClassName: .*\n`:                  {"gardener/priority-class"},
		` +allowPrivilegeEscalation: .*\n`:           {"pss-restricted/privilege-escalation"},
		` +runAsNonRoot: .*\n`:                       {"pss-restricted/run-as-non-root"},
		` +requests:\n.*\n.*\n`:                      {"workload/requests"},
		` +reference\.resources\S+ .*\n`:             {"gardener/reference-annotations"},
	} {
		assert.Equal(t, want,
			testkit.Rules(testkit.Check(t, flags, regexp.MustCompile(removed).ReplaceAllString(scheduler, ""))), removed)
	}
}

// The checker is told that no webhook runs, so it judges only what the library has written.
func TestWhatTheWebhookProducesSatisfiesTheSpreadAndPinningRules(t *testing.T) {
	judged := 0
	rapid.Check(t, func(t *rapid.T) {
		version := rapid.SampledFrom([]int{87, 102, 104, 114, 149}).Draw(t, "release")
		flags := settings.Layer{
			GardenerVersion: "1." + strconv.Itoa(version), Enable: []string{"ha/*-spread", "ha/zone-pinning"},
			Disable:          []string{"*"},
			Zones:            []string{"a", "b", "c", "d"}[:rapid.IntRange(0, 4).Draw(t, "zones")],
			FailureTolerance: rapid.SampledFrom([]string{"", "none", "node", "zone"}).Draw(t, "tolerance"),
		}
		checker := testkit.Checker(t, flags, nil)
		var workload appsv1.Deployment
		require.NoError(t, yaml.Unmarshal([]byte(deployment), &workload))
		workload.Spec.Replicas = new(rapid.Int32Range(0, 9).Draw(t, "replicas"))
		workload.Labels = map[string]string{
			ha.LabelType: rapid.SampledFrom([]string{"", "controller", "server"}).Draw(t, "type"),
		}
		workload.Annotations = map[string]string{
			ha.AnnotationHostSpread: rapid.SampledFrom([]string{"true", "false"}).Draw(t, "host spread"),
		}
		if rapid.Bool().Draw(t, "own scheduling") {
			require.NoError(t, yaml.Unmarshal([]byte(ownScheduling), &workload.Spec.Template.Spec))
		}
		check := func() []string {
			text, err := yaml.Marshal(&workload)
			require.NoError(t, err)
			return testkit.Rules(testkit.Run(t, checker, testkit.Files{"app.yaml": string(text)}))
		}
		judged += len(check())
		webhook := ha.Webhook{
			Release:   version,
			Namespace: checker.Settings.Options(checker.Catalogue).HA,
		}
		require.NoError(t, webhook.Admit(&workload, nil))
		require.Empty(t, check())
	})
	require.Positive(t, judged, "no workload had a finding before admission")
}

const ownScheduling = `
topologySpreadConstraints:
- {topologyKey: topology.kubernetes.io/zone, maxSkew: 5, whenUnsatisfiable: ScheduleAnyway}
affinity:
  nodeAffinity:
    requiredDuringSchedulingIgnoredDuringExecution:
      nodeSelectorTerms:
      - matchExpressions: [{key: disk, operator: Exists}]
      - matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [elsewhere]}]
`
