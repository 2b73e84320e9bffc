package update_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/testkit"
	"github.com/trellis/trellis/internal/validate/update"
)

func TestEffectiveObjectsAreEqualIfTheStoredOnesAre(t *testing.T) {
	const (
		autoscaler = `{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: {maxReplicas: 2, @}}`
		webhook    = `{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, webhooks: [{@}]}`
		policy     = `{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, spec: {@}}`
		budget     = `{apiVersion: policy/v1, kind: PodDisruptionBudget, spec: {@}}`
		widget     = `{apiVersion: a.io/v1, kind: Widget, spec: {@}}`
	)
	for _, c := range []struct {
		manifest, one, other string
		equal                bool
	}{
		{rollout, "", "replicas: 1, paused: false, strategy: {rollingUpdate: {maxSurge: 25%}}", true},
		{rollout, "", "replicas: 0", false},
		{rollout, "", "replicas: '1'", false},
		{rollout, "", "misspelt: {}", false},
		{jobContainer, "startupProbe: {httpGet: {}}", "startupProbe: {periodSeconds: 10, httpGet: {path: /}}", true},
		{jobContainer, "resources: {limits: {cpu: 0.5, a: 1024Mi}}", "resources: {limits: {cpu: 500m, a: 1Gi}}", true},
		{jobContainer, "resources: {limits: {cpu: 1e30}}", "resources: {limits: {cpu: 1}}", false},
		{jobContainer, "", "securityContext: {privileged: false}", false},
		{jobPod, "volumes: [{name: a}]", "volumes: [{name: a, emptyDir: {}}], securityContext: {}, affinity: null", true},
		{service, "", "type: ClusterIP, sessionAffinity: None, ipFamilyPolicy: SingleStack", true},
		{secret, "data: {a: Yg==, c: ZA==}", "data: {a: eA==, c: ZA==}, stringData: {a: b}", true},
		{configMap, "data: {a: ''}", "data: {}", false},
		{autoscaler, "behavior: {}", "minReplicas: 1, behavior: {scaleDown: {selectPolicy: Max}}", true},
		{autoscaler, "behavior: {}", "", false},
		{webhook, "rules: [{}]", "rules: [{scope: '*'}], timeoutSeconds: 10, namespaceSelector: {}", true},
		{policy, "", "podSelector: {}, policyTypes: [Ingress], ingress: []", true},
		{policy, "ingress: [{}]", "ingress: []", false},
		{budget, "selector: {}", "", false},
		{widget, "a: null", "", true},
		{widget, "a: {}", "", false},
	} {
		one := update.Effective(parse(t, strings.ReplaceAll(c.manifest, "@", c.one)), 34)
		other := update.Effective(parse(t, strings.ReplaceAll(c.manifest, "@", c.other)), 34)
		assert.Equal(t, c.equal, tree.Equal(one, other), "%s\n%s", one.JSON(), other.JSON())
	}
}

// damaged has another value in one place.
func damaged(t *rapid.T, node tree.Node) tree.Node {
	if len(node.Children) == 0 || rapid.IntRange(0, 5).Draw(t, "stop") == 3 {
		texts := []string{"null", "{}", "[]", "[null]", "{a: b}", "0", "''", "a", "true", "'${A}'"}
		value := *parse(t, "value: "+rapid.SampledFrom(texts).Draw(t, "value")).Get("value")
		value.Key = node.Key
		return value
	}
	at := rapid.IntRange(0, len(node.Children)-1).Draw(t, "child")
	node.Children = slices.Clone(node.Children)
	node.Children[at] = damaged(t, node.Children[at])
	return node
}

func TestDamagedManifestsAreJudgedAndLeftAlone(t *testing.T) {
	var roots []*tree.Node
	for _, text := range testkit.Read(t, "../../../hack/apiserver/*/*.yaml") {
		documents, err := tree.ParseAll([]byte(text))
		require.NoError(t, err)
		for _, document := range documents {
			roots = append(roots, document.Root)
		}
	}
	slices.SortFunc(roots, func(a, b *tree.Node) int { return slices.Compare(a.JSON(), b.JSON()) })
	rapid.Check(t, func(t *rapid.T) {
		for _, whole := range roots {
			broken := damaged(t, *whole)
			texts := string(whole.JSON()) + string(broken.JSON())
			effective := update.Effective(&broken, 34)
			assert.True(t, tree.Equal(effective, update.Effective(effective, 34)), "%s", broken.JSON())
			for _, found := range append(update.Refusals(whole, &broken, 34), update.Refusals(&broken, whole, 34)...) {
				assert.NotEmpty(t, found.Path)
			}
			assert.Equal(t, texts, string(whole.JSON())+string(broken.JSON()))
		}
	})
}
