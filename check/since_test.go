package check_test

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/check"
	"github.com/trellis/trellis/check/checktest"
	"github.com/trellis/trellis/check/result"
)

// neighbours bear on each other. Each is deployed by a Kustomization of its own. Of «a|b», a is committed.
var neighbours = map[string]string{
	"shop/cart": `apiVersion: apps/v1
kind: Deployment
metadata: {name: cart}
spec:
  replicas: «2|1|9»
  selector: {matchLabels: {app: cart}}
  template:
    metadata: {labels: {app: cart, tier: «front|back»}}
    spec:
      containers:
      - name: main
        image: example.com/cart:«1|latest»
        args: [«--fast|--slow|"$(HOST)"|"$(GHOST)"»]
        ports: [{name: «http|web», containerPort: 80}]
        resources: {requests: {«cpu|ephemeral-storage»: 1, memory: «1Gi|3Gi»}}
        envFrom: [{configMapRef: {name: settings}}]
        env:
        - {name: MODE, value: «quick|"$(MOOD)"»}
        - {name: USER, valueFrom: {secretKeyRef: {name: «login|logins», key: «user|users»}}}
`,
	"shop/settings": "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {HOST: here}}",
	"shop/login":    "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {«user|name»: made-up}}",
	"shop/service": `{apiVersion: v1, kind: Service, metadata: {name: cart},
  spec: {selector: {tier: «front|rear»}, ports: [{port: «80|81», targetPort: «http|https»}]}}`,
	"shop/budget": `{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: cart},
  spec: {minAvailable: «1|2», selector: {matchLabels: {app: «cart|card»}}}}`,
	"shop/quota": `{apiVersion: v1, kind: ResourceQuota, metadata: {name: all},
  spec: {hard: {requests.memory: «4Gi|1Gi», requests.cpu: 8, requests.storage: 2Gi}}}`,
	"shop/claim": `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data},
  spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: «1Gi|5Gi»}}}}`,
	"shop/widget": "{apiVersion: example.com/v1, kind: Widget, metadata: {name: blue}, size: «1|2|big»}",
	"edge/route": `{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: cart},
  spec: {hostnames: [«a|b».example], rules: [{backendRefs: [{name: cart, namespace: shop, port: «80|82»}]}]}}`,
	"lab/solo": `{apiVersion: apps/v1, kind: Deployment, metadata: {name: solo},
  spec: {replicas: «1|2», selector: {matchLabels: {app: solo}}, template: {metadata: {labels: {app: solo}},
    spec: {containers: [{name: main, image: "example.com/solo:1",
      resources: {requests: {memory: 1Gi, «cpu|ephemeral-storage»: 1}}}]}}}}`,
	"lab/scaler": `{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: solo},
  spec: {minReplicas: «1|2», maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: «solo|duo»},
    metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}]}}`,
	"edge/widgets": `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object, properties: {«size|sizes»: {type: integer}}}}
`,
}

var alternatives = regexp.MustCompile(`«(.*?)»`)

// variant takes the first of all alternatives but one.
func variant(text string, place, choice int) (_ string, exists bool) {
	return alternatives.ReplaceAllStringFunc(text, func(match string) string {
		choices := strings.Split(strings.Trim(match, "«»"), "|")
		if place--; place == -1 && choice < len(choices) {
			exists = true
			return choices[choice]
		}
		return choices[0]
	}), exists
}

func clusterOfNeighbours(t *testing.T) string {
	t.Helper()
	files := map[string]string{}
	for _, dir := range slices.Sorted(maps.Keys(neighbours)) {
		namespace, name, _ := strings.Cut(dir, "/")
		files[dir+"/object.yaml"], _ = variant(neighbours[dir], 0, 0)
		files["clusters/prod/"+name+".yaml"] = fmt.Sprintf(`apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: %s, namespace: flux-system}
spec: {path: ./%s, targetNamespace: %s, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}
`, name, dir, namespace)
	}
	return committed(t, folder(t, files))
}

func committed(t *testing.T, dir string) string {
	t.Helper()
	for _, args := range []string{"init", "add .", "-c user.name=t -c user.email=t@example.com commit -m Start"} {
		require.NoError(t, exec.Command("git", append([]string{"-C", dir}, strings.Fields(args)...)...).Run())
	}
	return dir
}

// A comparison renders only what a change can reach, so the oracle is two whole runs.
func TestSinceFindsWhatAWholeRunFindsAnew(t *testing.T) {
	options := check.Options{Dir: clusterOfNeighbours(t), Disable: []string{"coverage/no-schema"}}
	checker, err := check.New(options)
	require.NoError(t, err)
	before := faultsOf(checktest.Run(t, check.Paths("."), options))
	rulesSeen := map[string]bool{}
	for dir, text := range neighbours {
		file := filepath.Join(options.Dir, dir, "object.yaml")
		for place := range strings.Count(text, "«") {
			for choice := 1; ; choice++ {
				changed, exists := variant(text, place, choice)
				if !exists {
					break
				}
				require.NoError(t, os.WriteFile(file, []byte(changed), 0o600))
				want := faultsOf(checktest.Run(t, check.Paths("."), options))
				maps.DeleteFunc(want, func(fault string, _ string) bool { return before[fault] != "" })
				got, err := checker.Since(t.Context(), check.Paths("."), "HEAD")
				require.NoError(t, err)
				assert.Equal(t, want, faultsOf(got), changed)
				for _, rule := range want {
					rulesSeen[rule] = true
				}
			}
		}
		original, _ := variant(text, 0, 0)
		require.NoError(t, os.WriteFile(file, []byte(original), 0o600))
	}
	for _, rule := range []string{
		"schema/type", "reference/key", "reference/port", "workload/service-port", "workload/quota", "ha/pdb-missing",
		"workload/autoscaler-requests", "workload/undefined-variable",
	} {
		assert.True(t, rulesSeen[rule], "no change gives rise to %s", rule)
	}
}

func TestSinceCountsOnlyTheFilesThatItHasJudged(t *testing.T) {
	options := check.Options{Dir: clusterOfNeighbours(t), Disable: []string{"coverage/no-schema"}}
	changed, _ := variant(neighbours["shop/widget"], 0, 1)
	require.NoError(t, os.WriteFile(filepath.Join(options.Dir, "shop/widget/object.yaml"), []byte(changed), 0o600))
	checker, err := check.New(options)
	require.NoError(t, err)
	got, err := checker.Since(t.Context(), check.Paths("."), "HEAD")
	require.NoError(t, err)
	assert.Equal(t, 1, got.Summary.Files)
}

// faultsOf returns the rule of each finding that is about the objects as they are.
func faultsOf(found *check.Result) map[string]string {
	faults := map[string]string{}
	for _, f := range found.Findings {
		if !strings.HasPrefix(f.Rule, "change/") && f.Severity != result.Note {
			faults[fmt.Sprint(f.Rule, " ", f.Severity, " ", f.File, " ", f.Path)] = f.Rule
		}
	}
	return faults
}
