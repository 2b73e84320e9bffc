package relate_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/check/result"
	"github.com/trellis/trellis/internal/settings"
	"github.com/trellis/trellis/internal/testkit"
)

func quotaOf(name, hard string) string {
	return object("v1", "ResourceQuota", name, "spec: {hard: {"+hard+"}}")
}

func limitsOf(name, item string) string {
	return object("v1", "LimitRange", name, "spec: {limits: [{"+item+"}]}")
}

// sized is a Deployment that has no surge.
func sized(name string, replicas any, resources string) string {
	text := workload("Deployment", name, "app: a", fmt.Sprintf("replicas: %v\n  strategy: {type: Recreate}", replicas), "")
	return strings.Replace(text, "name: app,", "name: app, resources: {"+resources+"},", 1)
}

type limitCase struct {
	name  string
	input files
	// want has the severity and the object of each finding.
	want string
}

// runLimitCases also checks each file alone, with the others as its context.
func runLimitCases(t *testing.T, rule string, cases []limitCase) {
	flags := settings.Layer{Disable: []string{"*"}, Enable: []string{rule}}
	for _, test := range cases {
		t.Run(test.name, func(t *testing.T) {
			whole := testkit.Run(t, testkit.Checker(t, flags, nil), test.input)
			var said []string
			for _, f := range whole {
				said = append(said, fmt.Sprint(f.Severity, " ", f.Object.Name))
			}
			assert.Equal(t, test.want, strings.Join(said, ", "))

			names := slices.Sorted(maps.Keys(test.input))
			for _, name := range names {
				checker := testkit.Checker(t, flags, nil)
				checker.Settings.Context = slices.DeleteFunc(slices.Clone(names), func(other string) bool { return other == name })
				request := testkit.Request(test.input)
				request.Paths = []string{name}
				report, err := checker.Run(t.Context(), request)
				require.NoError(t, err)
				own := slices.DeleteFunc(slices.Clone(whole), func(f result.Finding) bool { return f.File != name })
				assert.ElementsMatch(t, own, report.Findings, name)
			}
		})
	}
}

func TestQuotas(t *testing.T) {
	const oneCore = "requests: {cpu: 1}"
	threeCores := quotaOf("shop/q", "cpu: 3")
	rolling := strings.Replace(sized("shop/a", 2, oneCore), "Recreate", "RollingUpdate", 1)
	other := func(name string, replicas int) string {
		return strings.ReplaceAll(sized(name, replicas, oneCore), "app: a", "app: other")
	}
	claim := "accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}"
	set := workload("StatefulSet", "shop/db", "app: db",
		"volumeClaimTemplates: [{metadata: {name: data}, spec: {"+claim+"}}]", "")
	job := func(spec string) string {
		return object("batch/v1", "Job", "shop/job", "spec: {"+spec+"template: {spec: {containers: [{name: a, image: a}]}}}")
	}
	resizer := func(mode string) string {
		return object("autoscaling.k8s.io/v1", "VerticalPodAutoscaler", "shop/v",
			"spec: {targetRef: {kind: Deployment, name: a}, updatePolicy: {updateMode: '"+mode+"'}}")
	}
	runLimitCases(t, "workload/quota", []limitCase{
		{"an exact fit", one(threeCores, sized("shop/a", 3, oneCore)), ""},
		{"one too many", one(threeCores, sized("shop/a", 4, oneCore), other("shop/b", 1)), "error a"},
		{"a sum", files{"q.yaml": threeCores, "a.yaml": rolling, "b.yaml": other("shop/second", 2)}, "error q"},
		{"a surge", files{"q.yaml": threeCores, "a.yaml": rolling, "b.yaml": other("shop/second", 1)}, "warning a"},
		{"room for the surge", one(threeCores, rolling), ""},
		{"another namespace", one(threeCores, sized("bank/a", 4, "")), ""},
		{"one omitted namespace", one(threeCores, sized("a", 4, oneCore)), "warning a"},
		{"two omitted namespaces", one(quotaOf("q", "cpu: 3"), sized("a", 4, oneCore)), "error a"},
		{"unrelated examples", files{"x/q.yaml": quotaOf("q", "cpu: 3"), "y/a.yaml": sized("a", 4, "")}, ""},
		{"scaled to zero", one(threeCores, sized("shop/a", 0, "")), ""},
		{"unknown replicas", one(threeCores, sized("shop/a", "$N", oneCore)), ""},
		{"an unknown request", one(threeCores, sized("shop/a", 1, "requests: {cpu: $CPU}")), ""},
		{"a misspelt key", one(threeCores, sized("shop/a", 1, "request: {cpu: 1}")), ""},
		{"an unknown quota", one(quotaOf("shop/q", "cpu: $CPU"), sized("shop/a", 4, oneCore)), ""},
		{"the autoscaler's floor fits", one(threeCores, sized("shop/a", 9, oneCore), autoscaler("shop/h", "a")), ""},
		{"the autoscaler's floor does not", files{
			"q.yaml": quotaOf("shop/q", "cpu: 1"), "a.yaml": sized("shop/a", 1, oneCore), "h.yaml": autoscaler("shop/h", "a"),
		}, "error a"},
		{"copies are no sum", files{
			"q.yaml":      threeCores,
			"prod/a.yaml": sized("shop/a", 2, oneCore), "prod/b.yaml": other("shop/b", 1),
			"test/a.yaml": sized("shop/a", 2, oneCore), "test/c.yaml": other("shop/c", 1),
		}, ""},
		{"each environment is a sum with what they share", files{
			"q.yaml": threeCores, "b.yaml": other("shop/b", 2),
			"envs/prod/a.yaml": sized("shop/a", 2, oneCore), "envs/test/a.yaml": sized("shop/a", 1, oneCore),
		}, "error q"},
		{"a quota of another environment", files{
			"prod/a.yaml": sized("shop/a", 9, oneCore), "prod/b.yaml": sized("shop/b", 1, ""),
			"test/a.yaml": sized("shop/a", 1, oneCore), "test/q.yaml": threeCores,
		}, ""},
		{"defaults come first", files{
			"a.yaml": threeCores + sized("shop/a", 3, ""), "l.yaml": limitsOf("shop/l", "type: Container, max: {cpu: 1}"),
		}, ""},
		{"defaults count", one(threeCores, sized("shop/a", 4, ""), limitsOf("shop/l", "type: Container, max: {cpu: 1}")),
			"error a"},
		{"defaults that may apply", files{
			"a/a.yaml": threeCores + sized("shop/a", 1, ""), "b/l.yaml": limitsOf("l", "type: Container, max: {cpu: 1}"),
		}, ""},
		{"unknown defaults", one(threeCores, sized("shop/a", 1, ""), limitsOf("shop/l", "type: Container, max: {cpu: $C}")),
			""},
		{"defaults that disagree", one(sized("shop/a", 1, oneCore),
			limitsOf("shop/l", "type: Container, default: {cpu: 500m}"),
			limitsOf("shop/m", "type: Container, default: {cpu: 2}")), ""},
		{"a default below the request", one(sized("shop/a", 1, oneCore),
			limitsOf("shop/l", "type: Container, default: {cpu: 500m}")), "error a"},
		{"a LimitRange that the server refuses", one(sized("shop/a", 1, oneCore),
			limitsOf("shop/l", "type: Container, min: {cpu: 3}, max: {cpu: 2}")), ""},
		{"a resizer", files{"a.yaml": threeCores + sized("shop/a", 1, ""), "v.yaml": resizer("Initial")}, "warning a"},
		{"a resizer that is off", one(threeCores, sized("shop/a", 1, ""), resizer("Off")), "error a"},
		{"a Job", one(threeCores, job("")), "error job"},
		{"a suspended Job", one(threeCores, job("suspend: true, ")), "warning job"},
		{"claims add up", files{
			"q.yaml": quotaOf("shop/q", "requests.storage: 3Gi"), "s.yaml": set,
			"c.yaml": object("v1", "PersistentVolumeClaim", "shop/logs", "spec: {"+claim+"}"),
		}, "error q"},
		{"a claim that is made beforehand", files{
			"q.yaml": quotaOf("shop/q", "requests.storage: 3Gi"), "s.yaml": set,
			"c.yaml": object("v1", "PersistentVolumeClaim", "shop/data-db-0", "spec: {"+claim+"}"),
		}, ""},
		{"an ephemeral volume", one(limitsOf("shop/l", "type: PersistentVolumeClaim, max: {storage: 1Gi}"),
			workload("Deployment", "shop/a", "app: a", "",
				"volumes: [{name: a, ephemeral: {volumeClaimTemplate: {spec: {"+claim+"}}}}]")), "error a"},
	})
}

func TestAutoscalerRequests(t *testing.T) {
	scaler := autoscaler("shop/h", "a")
	bare := sized("shop/a", 1, "")
	with := func(pod string) string { return sized("shop/a", 1, "requests: {cpu: 1}") + "      " + pod + "\n" }
	first := func(metadata, spec string) string {
		return object("autoscaling/v1", "HorizontalPodAutoscaler", "shop/h"+metadata,
			"spec: {scaleTargetRef: {kind: Deployment, name: a}, maxReplicas: 3"+spec+"}")
	}
	runLimitCases(t, "workload/autoscaler-requests", []limitCase{
		{"the default metric", files{"h.yaml": scaler, "a.yaml": bare}, "error h"},
		{"version 1", one(first("", ", targetCPUUtilizationPercentage: 50"), bare), "error h"},
		{"version 1 with other metrics", one(first(", annotations: {autoscaling.alpha.kubernetes.io/metrics: '[{}]'}", ""),
			bare), ""},
		{"a limit", one(scaler, sized("shop/a", 1, "limits: {cpu: 1}")), ""},
		{"an unknown request", one(scaler, sized("shop/a", 1, "requests: $R")), ""},
		{"misspelt metrics", one(strings.Replace(scaler, "minR", "metric: [{type: Pods}], minR", 1), bare), ""},
		{"a LimitRange", files{
			"h.yaml": scaler, "a.yaml": bare, "l.yaml": limitsOf("shop/l", "type: Container, default: {cpu: 1}"),
		}, ""},
		{"a LimitRange elsewhere", one(scaler, bare, limitsOf("bank/l", "type: Container, default: {cpu: 1}")), "error h"},
		{"an init container", one(scaler, with("initContainers: [{name: i, image: a}]")), ""},
		{"a sidecar", one(scaler, with("initContainers: [{name: i, image: a, restartPolicy: Always}]")), "error h"},
		{"a pod-level limit", one(scaler, bare+"      resources: {limits: {cpu: 1}}\n"), ""},
		{"an omitted namespace", one(scaler, sized("a", 1, "")), "warning h"},
		{"no target", one(scaler), ""},
		{"another environment", files{
			"prod/h.yaml": scaler, "prod/a.yaml": sized("shop/a", 1, "requests: {cpu: 1}"), "test/a.yaml": bare,
		}, ""},
		{"a borrowed template", files{
			"h.yaml": strings.Replace(autoscaler("shop/horizontal", "canary"), "Deployment", "Rollout", 1),
			"r.yaml": object("argoproj.io/v1alpha1", "Rollout", "shop/canary", "spec: {workloadRef: {name: lender}}"),
			"a.yaml": sized("shop/lender", 0, ""),
		}, "error horizontal"},
		{"KEDA", one(bare, object("keda.sh/v1alpha1", "ScaledObject", "shop/k",
			"spec: {scaleTargetRef: {name: a}, triggers: [{type: memory, metricType: Utilization, metadata: {value: '5'}}]}")),
			"error k"},
	})
}

func TestTooLarge(t *testing.T) {
	holding := func(metadata, text string) files {
		return one(object("v1", "ConfigMap", "shop/c"+metadata, "data: {a: '"+text+"'}"))
	}
	large := strings.Repeat("a", 256<<10)
	runLimitCases(t, "workload/too-large", []limitCase{
		{"large", holding("", large), "warning c"},
		{"just small enough", holding("", large[300:]), ""},
		{"large once it is escaped", holding("", strings.Repeat("<", 50_000)), "warning c"},
		{"replaced", holding(", annotations: {argocd.argoproj.io/sync-options: 'Prune=false, Replace=true'}", large), ""},
		{"by the server", holding(", annotations: {argocd.argoproj.io/sync-options: ServerSideApply=true}", large), ""},
	})
}
