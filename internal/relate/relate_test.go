package relate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/trellis/trellis/check/result"

	"github.com/stretchr/testify/assert"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/settings"
	"github.com/trellis/trellis/internal/testkit"
)

// object writes a document. The name may start with a namespace and a slash, and go on with further metadata.
func object(apiVersion, kind, name, rest string) string {
	if namespace, own, found := strings.Cut(name, "/"); found && !strings.Contains(namespace, ",") {
		name = own + ", namespace: " + namespace
	}
	return fmt.Sprintf("---\napiVersion: %s\nkind: %s\nmetadata: {name: %s}\n%s\n", apiVersion, kind, name, rest)
}

func workload(kind, name, labels, spec, pod string) string {
	return object("apps/v1", kind, name, fmt.Sprintf(`spec:
  %s
  selector: {matchLabels: {%s}}
  template:
    metadata: {labels: {%[2]s}}
    spec:
      containers: [{name: app, image: "app:1", ports: [{name: web, containerPort: 80}]}]
      %s`, spec, labels, pod))
}

func deployment(name string, replicas int) string {
	return workload("Deployment", name, "app: cart", fmt.Sprint("replicas: ", replicas), "")
}

func budget(name, bound string) string {
	return object("policy/v1", "PodDisruptionBudget", name, "spec: {selector: {matchLabels: {app: cart}}, "+bound+"}")
}

func service(name, selector, port string) string {
	return object("v1", "Service", name, "spec: {selector: {"+selector+"}, ports: [{port: 80, targetPort: "+port+"}]}")
}

func autoscaler(name, target string) string {
	return object("autoscaling/v2", "HorizontalPodAutoscaler", name,
		"spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: "+target+"}, minReplicas: 2, maxReplicas: 9}")
}

type files = testkit.Files

func one(docs ...string) files {
	return files{"app.yaml": strings.Join(docs, "")}
}

func check(t *testing.T, rule string, input files) []result.Finding {
	flags := settings.Layer{
		Enable:  []string{rule, "input/*", "schema/*", "api/*"},
		Disable: []string{"*"},
	}
	return testkit.Run(t, testkit.Checker(t, flags, nil), input)
}

func TestRelations(t *testing.T) {
	const allowOne = "maxUnavailable: 1"
	antiAffinity := "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: " +
		"[{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: %s}}}]}}"
	claim := func(mode string) string {
		return object("v1", "PersistentVolumeClaim", "data",
			"spec: {accessModes: ["+mode+"], resources: {requests: {storage: 1Gi}}}")
	}
	rollout := object("argoproj.io/v1alpha1", "Rollout", "cart",
		"spec: {replicas: 3, workloadRef: {kind: Deployment, name: cart}}")
	mounting := workload("Deployment", "cart", "app: cart", "replicas: 2",
		"volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]")
	for _, test := range []struct {
		name, rule string
		input      files
		// want has the file of each finding.
		want string
	}{
		{"a budget covers only its nearest copy", "ha/pdb-missing", files{
			"prod/app.yaml": deployment("shop/cart", 3),
			"prod/pdb.yaml": budget("shop/cart", allowOne),
			"test/app.yaml": deployment("shop/cart", 3),
		}, "test/app.yaml"},
		{"a budget covers copies that are equally near", "ha/pdb-missing", files{
			"prod/app.yaml":   deployment("shop/cart", 3),
			"common/pdb.yaml": budget("shop/cart", allowOne),
			"test/app.yaml":   deployment("shop/cart", 3),
		}, ""},
		{"the same file beats the same folder", "ha/pdb-blocks-drain", files{
			"a.yaml": deployment("shop/cart", 1),
			"b.yaml": deployment("shop/cart", 3) + budget("shop/cart", "minAvailable: 2"),
		}, ""},
		{"the same folder beats one below it", "ha/pdb-blocks-drain", files{
			"x/app.yaml":    deployment("shop/cart", 2),
			"x/ha/app.yaml": deployment("shop/cart", 3),
			"x/pdb.yaml":    budget("shop/cart", "minAvailable: 2"),
		}, "x/pdb.yaml"},
		{"a folder is not near for starting alike", "ha/pdb-blocks-drain", files{
			"prod/a/app.yaml": deployment("shop/cart", 2),
			"prod2/app.yaml":  deployment("shop/cart", 3),
			"prod/b/pdb.yaml": budget("shop/cart", "minAvailable: 2"),
		}, "prod/b/pdb.yaml"},
		{"copies of one budget do not overlap", "ha/pdb-overlap", files{
			"app.yaml":   deployment("shop/cart", 3),
			"a/pdb.yaml": budget("shop/cart", allowOne),
			"b/pdb.yaml": budget("shop/cart", allowOne),
		}, ""},
		{"a link that is merely possible is not broken", "ha/pdb-blocks-drain",
			one(deployment("shop/cart", 2), budget("cart", "minAvailable: 2")), ""},
		{"two omitted namespaces are the same", "ha/pdb-blocks-drain",
			one(deployment("cart", 2), budget("cart", "minAvailable: 2")), "app.yaml"},
		{"a distant app without a namespace does not count", "ha/pdb-blocks-drain", files{
			"a/app.yaml": deployment("cart", 2) + budget("cart", "minAvailable: 2"),
			"b/app.yaml": deployment("other", 5),
		}, "a/app.yaml"},
		{"all selected workloads count", "ha/pdb-blocks-drain",
			one(deployment("cart", 1), deployment("canary", 1), budget("cart", "minAvailable: 1")), ""},
		{"a DaemonSet has an unknown count", "ha/pdb-blocks-drain",
			one(workload("DaemonSet", "cart", "app: cart", "", ""), budget("cart", "minAvailable: 3")), ""},
		{"a DaemonSet has no scale", "ha/pdb-blocks-drain",
			one(workload("DaemonSet", "cart", "app: cart", "", ""), budget("cart", "maxUnavailable: 1")), "app.yaml"},
		{"no eviction is none at any count", "ha/pdb-blocks-drain", one(
			workload("DaemonSet", "agent", "app: cart", "", ""),
			deployment("cart", 2),
			budget("cart", "maxUnavailable: 0"),
		), "app.yaml"},
		{"an autoscaler that is merely possible causes no error", "ha/pdb-blocks-drain",
			one(deployment("shop/cart", 5), autoscaler("cart", "cart"), budget("shop/cart", "minAvailable: 2")), ""},
		{"a Rollout sets the count of the Deployment that it refers to", "ha/pdb-blocks-drain",
			one(deployment("cart", 0), rollout, budget("cart", "minAvailable: 3")), "app.yaml"},
		{"so that Deployment's own count is no fault", "ha/replicas", one(deployment("cart", 1), rollout), ""},
		{"a port of another protocol is no endpoint", "workload/service-port",
			one(deployment("cart", 1), service("cart", "app: cart", "web, protocol: UDP")), "app.yaml"},
		{"nor is that of an init container", "workload/service-port", one(
			service("cart", "app: cart", "admin"),
			workload("Deployment", "cart", "app: cart", "",
				"initContainers: [{name: setup, image: a, ports: [{name: admin, containerPort: 81}]}]"),
		), "app.yaml"},
		{"a sidecar's is", "workload/service-port", one(
			service("cart", "app: cart", "admin"),
			workload("Deployment", "cart", "app: cart", "",
				"initContainers: [{name: proxy, image: a, restartPolicy: Always, ports: [{name: admin, containerPort: 81}]}]"),
		), ""},
		{"a template that cannot be read does not pass for want of a CRD", "schema/type", one(
			object("argoproj.io/v1alpha1", "Rollout", "cart", "spec: {template: {spec: {containers: {name: app}}}}"),
		), "app.yaml"},
		{"a budget without a bound allows nothing", "ha/pdb-blocks-drain",
			one(deployment("cart", 3), budget("cart", "")), "app.yaml"},
		{"zero replicas block nothing", "ha/pdb-blocks-drain",
			one(deployment("cart", 0), budget("cart", "minAvailable: 1")), ""},
		{"the autoscaler's floor counts", "ha/pdb-blocks-drain",
			one(deployment("cart", 5), autoscaler("cart", "cart"), budget("cart", "minAvailable: 2")), "app.yaml"},
		{"an autoscaler owns only its nearest copy", "ha/replicas-with-autoscaler", files{
			"prod/app.yaml": deployment("shop/cart", 3) + autoscaler("shop/cart", "cart"),
			"test/app.yaml": deployment("shop/cart", 3),
		}, "prod/app.yaml"},
		{"an empty selector matches all", "ha/pdb-missing", one(
			deployment("cart", 3),
			object("policy/v1", "PodDisruptionBudget", "all", "spec: {selector: {}, maxUnavailable: 1}"),
		), ""},
		{"a missing selector matches none", "ha/pdb-selects-nothing", one(
			deployment("cart", 3),
			object("policy/v1", "PodDisruptionBudget", "all", "spec: {maxUnavailable: 1}"),
		), "app.yaml"},
		{"expressions match", "ha/pdb-missing", one(
			deployment("cart", 3),
			workload("Deployment", "db", "app: db", "replicas: 3", ""),
			workload("Deployment", "ui", "app: ui", "replicas: 3", ""),
			object("policy/v1", "PodDisruptionBudget", "some",
				"spec: {maxUnavailable: 1, selector: {matchExpressions: [{key: app, operator: In, values: [cart, db]}]}}"),
		), "app.yaml"},
		{"without workloads nothing dangles", "ha/pdb-selects-nothing", one(budget("cart", allowOne)), ""},
		{"an operator's pods may match", "ha/pdb-selects-nothing", one(
			workload("Deployment", "db", "app: db", "", ""),
			budget("cart", allowOne),
			object("example.com/v1", "Cluster", "cart, labels: {app: cart}", "spec: {replicas: 3}"),
		), ""},
		{"a controller's own label may match", "workload/service-selects-nothing",
			one(deployment("cart", 1), service("first", "app: cart, statefulset.kubernetes.io/pod-name: cart-0", "80")), ""},
		{"one of the workloads has the port", "workload/service-port", one(
			deployment("cart", 1),
			strings.Replace(deployment("admin", 1), "name: web", "name: admin", 1),
			service("cart", "app: cart", "admin"),
		), ""},
		{"none has the port", "workload/service-port",
			one(deployment("cart", 1), service("cart", "app: cart", "admin")), "app.yaml"},
		{"an injected sidecar may have the port", "workload/service-port", one(
			object("v1", "Namespace", "shop, labels: {istio-injection: enabled}", ""),
			deployment("shop/cart", 1),
			service("shop/cart", "app: cart", "http-envoy-prom"),
		), ""},
		{"anti-affinity spreads", "ha/host-spread",
			one(workload("Deployment", "cart", "app: cart", "replicas: 2", fmt.Sprintf(antiAffinity, "cart"))), ""},
		{"anti-affinity to others does not", "ha/host-spread",
			one(workload("Deployment", "cart", "app: cart", "replicas: 2", fmt.Sprintf(antiAffinity, "db"))), "app.yaml"},
		{"a percentage of unavailable pods rounds down", "ha/rollout-downtime", one(
			workload("Deployment", "cart", "app: cart", "replicas: 2\n  strategy: {rollingUpdate: {maxUnavailable: 99%}}", ""),
		), ""},
		{"also for a StatefulSet", "ha/rollout-downtime", one(
			workload("StatefulSet", "cart", "app: cart", "replicas: 2\n  updateStrategy: {rollingUpdate: {maxUnavailable: 99%}}",
				""),
		), ""},
		{"all pods may be unavailable", "ha/rollout-downtime", one(
			workload("Deployment", "cart", "app: cart", "replicas: 2\n  strategy: {rollingUpdate: {maxUnavailable: 2}}", ""),
		), "app.yaml"},
		{"a LimitRange supplies requests", "workload/requests", one(
			deployment("shop/cart", 1),
			object("v1", "LimitRange", "shop/sizes",
				"spec: {limits: [{type: Container, default: {cpu: 1}, max: {memory: 1Gi}}]}"),
		), ""},
		{"that of another namespace does not", "workload/requests", one(
			deployment("shop/cart", 1),
			object("v1", "LimitRange", "db/sizes", "spec: {limits: [{type: Container, default: {cpu: 1, memory: 1Gi}}]}"),
		), "app.yaml"},
		{"the account declines the token", "security/token-automount",
			one(deployment("cart", 1), object("v1", "ServiceAccount", "default", "automountServiceAccountToken: false")), ""},
		{"the nearest claim counts", "ha/single-writer-volume", files{
			"a/app.yaml": mounting + claim("ReadWriteOnce"),
			"b/app.yaml": mounting + claim("ReadWriteMany"),
		}, "a/app.yaml"},
		{"copies in two files are no duplicates", "workload/duplicate-object",
			files{"a.yaml": deployment("cart", 1), "b.yaml": deployment("cart", 1)}, ""},
		{"a cluster-scoped object has no namespace to differ in", "workload/duplicate-object", one(
			object("rbac.authorization.k8s.io/v1", "ClusterRole", "a/cart", ""),
			object("rbac.authorization.k8s.io/v1", "ClusterRole", "b/cart", ""),
		), "app.yaml"},
		{"a kind of another group is another object", "workload/duplicate-object",
			one(service("cart", "app: cart", "80"), object("serving.knative.dev/v1", "Service", "cart", "")), ""},
	} {
		var got []string
		for _, f := range check(t, test.rule, test.input) {
			assert.Equal(t, test.rule, f.Rule, "%s: %s", test.name, f.Message)
			got = append(got, f.File)
		}
		assert.Equal(t, test.want, strings.Join(got, " "), test.name)
	}
}

func TestNearMisses(t *testing.T) {
	cart := deployment("cart", 1)
	shopCart := deployment("shop/cart", 1)
	for want, input := range map[string]files{
		`; Deployment "cart" matches, but is in namespace "shop"`:  one(shopCart, service("billing/cart", "app: cart", "80")),
		`; the pods of Deployment "cart" have app=cart`:            one(cart, service("front", "app: carts", "80")),
		`; the pods of Deployment "cart" lack only the label tier`: one(cart, service("front", "app: cart, tier: web", "80")),
		`selects no pods`: one(cart, service("front", "app: ledger", "80")),
	} {
		var messages []string
		for _, f := range check(t, "workload/*", input) {
			if f.Severity == finding.Note {
				messages = append(messages, f.Message)
			}
		}
		if assert.Len(t, messages, 1, want) {
			assert.True(t, strings.HasSuffix(messages[0], want), "%s: %s", want, messages[0])
		}
	}
}
