package manifest_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	policyv1 "k8s.io/api/policy/v1"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/validate/manifest"
)

func check(t *testing.T, text string, minor int) manifest.Result {
	return manifest.Check(objects(t, []byte(text))[0], minor)
}

func summaries(findings []finding.Finding) []string {
	var lines []string
	for _, f := range findings {
		lines = append(lines, fmt.Sprintf("%s %s: %s", f.Rule, f.Path, f.Message))
	}
	return lines
}

func TestCases(t *testing.T) {
	const container = "here; it belongs under spec.template.spec.containers[0].securityContext"
	for file, want := range map[string][]string{
		"16-container-fields-at-pod-level.yaml": {
			`schema/unknown-field spec.template.spec.securityContext.allowPrivilegeEscalation: unknown field ` +
				`"allowPrivilegeEscalation" ` + container,
			`schema/unknown-field spec.template.spec.securityContext.readOnlyRootFilesystem: unknown field ` +
				`"readOnlyRootFilesystem" ` + container,
		},
		"27-schema-valid-api-invalid.yaml": {
			`api/invalid spec.template.metadata.labels: metadata.labels must match the selector, and differ from it in "app"`,
			`api/invalid metadata.name: metadata.name "Cart_V2" must be lower-case letters, digits, '-' and '.', ` +
				`and each part must start and end with a letter or digit`,
			`api/invalid metadata.labels.note: metadata.labels entry "note" has a value that must be letters, digits, '-', ` +
				`'_' and '.', and start and end with a letter or digit`,
			`schema/unknown-field spec.replica: unknown field "replica"; did you mean "replicas"?`,
		},
	} {
		text, err := os.ReadFile("../../../testdata/cases/" + file)
		require.NoError(t, err)
		var findings []finding.Finding
		for _, root := range objects(t, text) {
			findings = append(findings, manifest.Check(root, 37).Findings...)
		}
		assert.Equal(t, want, summaries(findings))
	}
}

func TestVersionsAndKinds(t *testing.T) {
	for _, c := range []struct {
		apiVersion, kind string
		minor            int
		want             string
	}{
		{
			"extensions/v1beta1", "Ingress", 30, "schema/removed-api apiVersion: extensions/v1beta1 Ingress was removed in " +
				"Kubernetes 1.22; use networking.k8s.io/v1",
		},
		{
			"flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema", 31,
			"schema/deprecated-api apiVersion: flowcontrol.apiserver.k8s.io/v1beta3 FlowSchema is deprecated since Kubernetes " +
				"1.29; use flowcontrol.apiserver.k8s.io/v1",
		},
		{
			"flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema", 32,
			"schema/removed-api apiVersion: flowcontrol.apiserver.k8s.io/v1beta3 FlowSchema was removed in Kubernetes 1.32; " +
				"use flowcontrol.apiserver.k8s.io/v1",
		},
		{"v1", "Endpoints", 32, ""},
		{
			"v1", "Endpoints", 33, "schema/deprecated-api apiVersion: v1 Endpoints is deprecated since Kubernetes 1.33; " +
				"use a discovery.k8s.io/v1 EndpointSlice",
		},
		{
			"resource.k8s.io/v1", "DeviceClass", 33,
			"schema/unknown-kind apiVersion: resource.k8s.io/v1 DeviceClass needs Kubernetes 1.34 or later",
		},
		{"v1", "Deployment", 37, `schema/unknown-kind apiVersion: "v1" has no kind Deployment; it is in apps/v1`},
		{"apps/v2", "Deployment", 37, `schema/unknown-kind apiVersion: "apps/v2" has no kind Deployment; it is in apps/v1`},
		{"app/v1", "Deployment", 37, `schema/unknown-kind apiVersion: "app/v1" has no kind Deployment; it is in apps/v1`},
		{"core/v1", "Service", 37, `schema/unknown-kind apiVersion: "core/v1" has no kind Service; it is in v1`},
		{
			"rbac/v1", "Role", 37, `schema/unknown-kind apiVersion: "rbac/v1" has no kind Role; ` +
				`it is in rbac.authorization.k8s.io/v1`,
		},
		{
			"apps/v1", "deployment", 37,
			`schema/unknown-kind kind: "apps/v1" has no kind "deployment"; did you mean Deployment?`,
		},
		{"networking.k8s.io/v1", "Gateway", 37, `schema/unknown-kind kind: "networking.k8s.io/v1" has no kind "Gateway"`},
		{"v1", "Config", 37, ""},
		{"v1alpha1", "NetworkRuleConfig", 37, ""},
		{"skaffold/v4beta1", "Config", 37, ""},
		{"kubelet.config.k8s.io/v1beta1", "KubeletConfiguration", 37, ""},
		{"serving.knative.dev/v1", "Service", 37, ""},
	} {
		result := check(t, fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: a}}", c.apiVersion, c.kind), c.minor)
		if c.want == "" {
			assert.Empty(t, result.Findings, c)
		} else {
			assert.Equal(t, []string{c.want}, summaries(result.Findings))
		}
		assert.Equal(t, c.want != "" || c.kind == "Endpoints", result.BuiltIn, c)
	}
}

func TestRemovedVersionIsStillRead(t *testing.T) {
	result := check(t, "{apiVersion: extensions/v1beta1, kind: Deployment, spec: {replicas: 2, rollbackTo: {}}}", 37)
	require.Len(t, result.Findings, 1)
	assert.Empty(t, result.Findings[0].Edits, "the defaults differ")
	assert.EqualValues(t, 2, *result.Object.(*appsv1.Deployment).Spec.Replicas)
}

func TestBetaBudgetIsFixedUnlessItsSelectorIsEmpty(t *testing.T) {
	const budget = "{apiVersion: policy/v1beta1, kind: PodDisruptionBudget, metadata: {name: a}, spec: {selector: %s}}"
	fixable := check(t, fmt.Sprintf(budget, "{matchLabels: {a: b}}"), 37).Findings[0]
	assert.Equal(t, finding.Safe, fixable.Fix)
	assert.Equal(t, "policy/v1", fixable.Edits[0].Value.Text)

	empty := check(t, fmt.Sprintf(budget, "{matchLabels: {}}"), 37)
	assert.Empty(t, empty.Findings[0].Edits)
	assert.Nil(t, empty.Object.(*policyv1.PodDisruptionBudget).Spec.Selector, "it selected nothing")
}

func rulesAndPaths(findings []finding.Finding) []string {
	var lines []string
	for _, f := range findings {
		lines = append(lines, f.Rule+" "+f.Path.String())
	}
	return lines
}

func TestOneCauseGivesOneFinding(t *testing.T) {
	const pod = "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {%s}}"
	const mounts = "containers: [{name: a, image: a, volumeMounts: [{name: v, mountPath: /v}]}]"
	for text, want := range map[string][]string{
		fmt.Sprintf(pod, "volume: [{name: v}], "+mounts): {
			"schema/unknown-field spec.volume",
		},
		fmt.Sprintf(pod, "volumes: {name: v}, "+mounts): {
			"schema/type spec.volumes",
		},
		fmt.Sprintf(pod, "containers: [{name: a, Image: a}]"): {
			"schema/unknown-field spec.containers[0].Image",
		},
		fmt.Sprintf(pod, "image: a, containers: [{name: a}]"): {
			"schema/unknown-field spec.image",
		},
		fmt.Sprintf(pod, "hostNetwork: 1, "+mounts): {
			"schema/type spec.hostNetwork", "api/invalid spec.containers[0].volumeMounts[0].name",
		},
		fmt.Sprintf(pod, "containers: [{name: a, colour: red}]"): {
			"schema/unknown-field spec.containers[0].colour", "api/invalid spec.containers[0].image",
		},
		"{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {clusterIp: None}}": {
			"schema/unknown-field spec.clusterIp",
		},
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: a, labels: {a: -1, b: two words}}}": {
			"schema/type metadata.labels.a", "api/invalid metadata.labels.b",
		},
		"{apiVersion: v1, kind: Secret, metadata: {name: a}, type: kubernetes.io/tls, data: text}": {"schema/type data"},
	} {
		assert.Equal(t, want, rulesAndPaths(check(t, text, 37).Findings), text)
	}
}

func TestUnrelatedProblemsAreAllReported(t *testing.T) {
	result := check(t, `
apiVersion: apps/v1
kind: Deployment
metadata: {name: a, labels: {note: two words}}
spec:
  replica: 1
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: b}}
    spec:
      volumes: [{name: a, secret: {secretName: a, defaultMode: "420"}}]
      containers:
      - name: a
        image: a
        env: [{name: 1, value: 8080}]
        volumeMounts: [{name: b, mountPath: /b}]
`, 37)
	const pod = " spec.template.spec."
	assert.Equal(t, []string{
		"schema/unknown-field spec.replica",
		"schema/type" + pod + "volumes[0].secret.defaultMode",
		"schema/type" + pod + "containers[0].env[0].name",
		"schema/type" + pod + "containers[0].env[0].value",
		"api/invalid metadata.labels.note",
		"api/invalid spec.template.metadata.labels",
		"api/invalid" + pod + "containers[0].volumeMounts[0].name",
	}, rulesAndPaths(result.Findings))
}

func TestOtherKindsHaveTheirMetadataChecked(t *testing.T) {
	result := check(t, "{apiVersion: example.com/v1, kind: Thing, metadata: {name: Any, tags: [a], labels: {a: b c}, "+
		"annotations: {d: true}}}", 37)
	assert.Equal(t, []string{"schema/type metadata.annotations.d", "api/invalid metadata.labels.a"},
		rulesAndPaths(result.Findings))
	assert.Nil(t, result.Object)
	assert.False(t, result.BuiltIn)
}

func TestSchemasOfACRD(t *testing.T) {
	result := check(t, `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: things.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: things, kind: Thing}
  versions:
  - name: v1
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          typo: {tpye: string}
          untyped: {description: a}
          either: {x-kubernetes-int-or-string: true}
          list: {type: array, uniqueItems: true}
          ignored: {type: array, items: {type: int, comment: the server lets this key pass}}
`, 37)
	const properties = " spec.versions[0].schema.openAPIV3Schema.properties."
	assert.Equal(t, []string{
		"schema/unknown-field" + properties + "typo.tpye",
		"api/invalid" + properties + "untyped.type",
		"api/invalid" + properties + "list.items",
		"api/invalid" + properties + "list.uniqueItems",
		"api/invalid" + properties + "ignored.items.type",
	}, rulesAndPaths(result.Findings))
}
