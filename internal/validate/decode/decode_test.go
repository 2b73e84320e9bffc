package decode_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
	strictjson "sigs.k8s.io/json"
	"sigs.k8s.io/randfill"

	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/validate/decode"
)

func parse(t *testing.T, text string) *tree.Node {
	documents, err := tree.ParseAll([]byte(text))
	require.NoError(t, err)
	return documents[0].Root
}

func summaries(findings []finding.Finding) []string {
	var lines []string
	for _, f := range findings {
		lines = append(lines, fmt.Sprintf("%s %s: %s", strings.TrimPrefix(f.Rule, "schema/"), f.Path, f.Message))
	}
	return lines
}

func TestReadsEveryKindAsTheAPIServersDecoderDoes(t *testing.T) {
	filler := randfill.NewWithSeed(1).NilChance(0.3).NumElements(0, 2).MaxDepth(14).Funcs(
		func(raw *runtime.RawExtension, _ randfill.Continue) { raw.Raw = []byte(`{"a":[1]}`) },
		func(fields *metav1.FieldsV1, _ randfill.Continue) { _ = fields.UnmarshalJSON([]byte(`{"f:a":{}}`)) },
		func(*apiextensionsv1.JSONSchemaProps, randfill.Continue) {},
	)
	for kind := range kinds.All() {
		for i := 0; i < 3 && kind.New() != nil; i++ {
			original, want, got := kind.New(), kind.New(), kind.New()
			filler.Fill(original)
			node, err := tree.From(original)
			require.NoError(t, err)
			require.NoError(t, json.Unmarshal(node.JSON(), want))
			require.Empty(t, decode.Into(node, got), kind.Name)
			require.Equal(t, want, got, kind.Name)
		}
	}
}

func TestRejectsWhatTheAPIServersDecoderRejects(t *testing.T) {
	values := []string{"null", "true", "1", "-1", "1.0", "1.5", "1e3", "3000000000", "1e30", `""`, `"1"`, `" 1Gi "`,
		`"1Gi\n"`, "1GB", "YQ==", "YQ", `"YQ\n=="`,
		"2025-01-31T12:00:00Z", "2025-01-31", "90s", "[]", "[1]", "[256]", "[a]", "[null]", "{}", "{a: b}", "{a: null}",
		"{type: 1}", "{Type: a}"}
	type fields struct {
		Text     string                                  `json:"text"`
		Flag     *bool                                   `json:"flag"`
		Small    int32                                   `json:"small"`
		Large    int64                                   `json:"large"`
		Real     float64                                 `json:"real"`
		Bytes    []byte                                  `json:"bytes"`
		Either   intstr.IntOrString                      `json:"either"`
		Amounts  corev1.EmptyDirVolumeSource             `json:"amounts"`
		Time     metav1.Time                             `json:"time"`
		Micro    metav1.MicroTime                        `json:"micro"`
		Duration *metav1.Duration                        `json:"duration"`
		List     []string                                `json:"list"`
		Map      map[string]string                       `json:"map"`
		Raw      runtime.RawExtension                    `json:"raw"`
		Schema   apiextensionsv1.JSONSchemaProps         `json:"schema"`
		Items    *apiextensionsv1.JSONSchemaPropsOrArray `json:"items"`
		Others   *apiextensionsv1.JSONSchemaPropsOrBool  `json:"others"`
	}
	for _, key := range strings.Fields(
		"text flag small large real bytes either amounts time micro duration list map raw schema items others") {
		for _, value := range values {
			if key == "amounts" {
				value = "{sizeLimit: " + value + "}"
			}
			node := parse(t, key+": "+value)
			unknown, err := strictjson.UnmarshalStrict(node.JSON(), new(fields))
			assert.Equal(t, err != nil || len(unknown) > 0, len(decode.Into(node, new(fields))) > 0, "%s: %s", key, value)
		}
	}
}

func TestReportsEveryProblemAndReadsTheRest(t *testing.T) {
	var container corev1.Container
	findings := decode.Into(parse(t, `
name: web
command: run
env: [{name: A, value: yes}, B=1, {name: C}]
ports: [{containerPort: "80"}]
resources: {limits: {memory: 1GB, cpu: 1}}
securityContext: {privileged: "true", readOnlyRootFileSystem: true}
`), &container)
	assert.Equal(t, []string{
		"type command: command must be a list, not a string; put it in square brackets",
		"type env[0].value: value must be a string, not a boolean; put it in quotes",
		"type env[1]: env[1] must be a map, not a string",
		"type ports[0].containerPort: containerPort must be an integer, not a string; remove the quotes",
		"invalid resources.limits.memory: memory must be a quantity such as 250m, 2 or 512Mi",
		"type securityContext.privileged: privileged must be a boolean, not a string; remove the quotes",
		`unknown-field securityContext.readOnlyRootFileSystem: unknown field "readOnlyRootFileSystem"; ` +
			`did you mean "readOnlyRootFilesystem"?`,
	}, summaries(findings))
	assert.Equal(t, "C", container.Env[2].Name)
	assert.EqualValues(t, 80, container.Ports[0].ContainerPort)
	assert.Len(t, container.Resources.Limits, 1)
	assert.Equal(t, &corev1.SecurityContext{Privileged: new(true)}, container.SecurityContext)
}

func TestGuessesWhatAnUnknownFieldMeant(t *testing.T) {
	for _, c := range []struct {
		target     any
		text, want string
	}{
		{&appsv1.StatefulSetSpec{}, "strategy: {}", `did you mean "updateStrategy"?`},
		{&corev1.Container{}, "ports: [{port: 80}]", `did you mean "containerPort"?`},
		{&corev1.Volume{}, "{name: a, secret: {name: a}}", `did you mean "secretName"?`},
		{&corev1.Volume{}, "{configMap: {name: a}, defaultMode: 0644}", "it belongs under configMap"},
		{&corev1.Pod{}, "spec: {containers: [{imagePullSecrets: []}]}", "it belongs under spec"},
		{
			&corev1.Pod{}, "spec: {securityContext: {privileged: true}, containers: [{}]}",
			"it belongs under spec.containers[0].securityContext",
		},
		{&corev1.Pod{}, "labels: {}", "it belongs under metadata"},
		{&corev1.Secret{}, "metadata: {type: Opaque}", "it belongs at the top level"},
		{&batchv1.CronJob{}, "spec: {restartPolicy: Never}", "it belongs under spec.jobTemplate.spec.template.spec"},
		{&appsv1.DaemonSetSpec{}, "replicas: 1", `unknown field "replicas"`},
	} {
		findings := decode.Into(parse(t, c.text), c.target)
		require.Len(t, findings, 1, c.text)
		assert.True(t, strings.HasSuffix(findings[0].Message, c.want), findings[0].Message)
		assert.Empty(t, findings[0].Edits, c.text)
	}
}

func TestEdits(t *testing.T) {
	findings := decode.Into(parse(t, "{nodeName: 1.10, hostnetwork: true, HostNetwork: true, hostname: a, hostName: b}"),
		new(corev1.PodSpec))
	require.Len(t, findings, 4)
	assert.Equal(t, finding.Safe, findings[0].Fix)
	assert.Equal(t, []finding.Edit{{Op: finding.Quote, Path: tree.Keys("nodeName")}}, findings[0].Edits)
	assert.Equal(t, finding.Unsafe, findings[1].Fix)
	assert.Equal(t, []finding.Edit{finding.RenameKey(tree.Keys("hostnetwork"), "hostNetwork")}, findings[1].Edits)
	assert.Empty(t, findings[2].Edits, "an earlier fix takes the name")
	assert.Empty(t, findings[3].Edits, "the name is present")
}

func TestFieldsOfOtherReleases(t *testing.T) {
	node := parse(t, "{resources: {}, resourceClaims: [{name: a, source: {}}], volumes: [{image: {}}]}")
	for minor, want := range map[int][]string{
		30: {
			`unknown-field resources: unknown field "resources": it needs Kubernetes 1.32 or later`,
			`unknown-field volumes[0].image: unknown field "image": it needs Kubernetes 1.31 or later`,
		},
		32: {`unknown-field resourceClaims[0].source: unknown field "source": Kubernetes 1.31 removed it`},
	} {
		assert.Equal(t, want, summaries(decode.ForRelease(node, new(corev1.PodSpec), minor).Findings))
	}
}

func TestMessagesHoldNoValues(t *testing.T) {
	findings := decode.Into(parse(t,
		"{data: {a: hunter2, b: 4242, c: [hunter2]}, stringData: {d: 4242, e: {f: hunter2}}, password: hunter2}"),
		new(corev1.Secret))
	require.Len(t, findings, 6)
	assert.NotRegexp(t, "hunter2|4242", fmt.Sprint(findings))
}

func TestHugeQuantityIsRefusedUnparsed(t *testing.T) {
	findings := decode.Into(parse(t, `sizeLimit: "1e-2000000000"`), new(corev1.EmptyDirVolumeSource))
	assert.Equal(t, []string{"invalid sizeLimit: sizeLimit is far outside the range of a quantity"}, summaries(findings))
}
