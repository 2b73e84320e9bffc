package relate_test

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trellis/trellis/defaulting/ha"
	"github.com/trellis/trellis/internal/fleet"
	"github.com/trellis/trellis/internal/relate"
)

// factsAsJSON returns the facts of one object, or the error.
func factsAsJSON(graph *relate.Graph, summary *relate.Summary, object decoded) string {
	facts, err := graph.Facts(summary, object.root)
	if err != nil {
		return err.Error()
	}
	return string(facts.Without("object", "settings").JSON())
}

func linkedFacts(summaries []*relate.Summary, objects []decoded) []string {
	graph := relate.Link(summaries, relate.All)
	facts := make([]string, len(summaries))
	for i, summary := range summaries {
		facts[i] = factsAsJSON(graph, summary, objects[i])
	}
	return facts
}

var (
	consideredNamespace = object("v1", "Namespace", "shop, labels: {"+ha.LabelConsider+": 'true'}", "")
	serverDeployment    = deployment("shop/cart, labels: {"+ha.LabelType+": server}", 1)
)

func TestLinkLeavesSummariesAsTheyAre(t *testing.T) {
	// The webhook changes the first Deployment, and the autoscaler changes the Rollout, which scales the second.
	objects := decodeAll(t, serverDeployment+consideredNamespace+budget("shop/cart", "minAvailable: 1")+
		workload("Deployment", "shop/ui", "app: ui", "replicas: 0", "")+
		object("argoproj.io/v1alpha1", "Rollout", "shop/ui", "spec: {replicas: 3, workloadRef: {name: ui}}")+
		object("keda.sh/v1alpha1", "ScaledObject", "shop/ui", "spec: {scaleTargetRef: {kind: Rollout, name: ui}}")+
		service("shop/cart", "app: cart", "web")+service("shop/cart", "app: carts", "web")+fleet.Stream(20))
	whole := linkedFacts(summariseAll(objects), objects)
	alone := linkedFacts(summariseAll(objects[:1]), objects)
	require.Contains(t, whole[0], `"replicas":2`)
	require.Contains(t, whole[3], `"ceiling":100`)
	require.Contains(t, alone[0], `"replicas":1`)

	shared := summariseAll(objects)
	for range 2 {
		assert.Equal(t, whole, linkedFacts(shared, objects))
		assert.Equal(t, alone, linkedFacts(shared[:1], objects))
	}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() { assert.Equal(t, whole, linkedFacts(shared, objects)) })
		group.Go(func() { assert.Equal(t, alone, linkedFacts(shared[:1], objects)) })
	}
	group.Wait()
	assert.Equal(t, summariseAll(objects), shared)
}

func TestOutsideAGraph(t *testing.T) {
	objects := decodeAll(t, object("v1", "ConfigMap", "a", "")+object("v1", "ConfigMap", "a", "")+deployment("cart", 1))
	summaries := summariseAll(objects)
	for _, graph := range []*relate.Graph{nil, relate.Link(summaries[:1], relate.All)} {
		assert.False(t, graph.Repeats(summaries[1]))
		assert.Equal(t, "{}", factsAsJSON(graph, summaries[1], objects[1]))
		_, err := graph.Facts(summaries[2], objects[2].root)
		assert.ErrorContains(t, err, `Deployment "cart"`)
		assert.False(t, graph.Admission(summaries[2]).Runs)
	}
	graph := relate.Link(summaries, relate.All)
	assert.False(t, graph.Repeats(summaries[0]))
	assert.True(t, graph.Repeats(summaries[1]))
	assert.Equal(t, `{"repeated":true}`, factsAsJSON(graph, summaries[1], objects[1]))
}

func TestAdmission(t *testing.T) {
	denied := deployment("shop/ui, labels: {"+ha.LabelType+": server}, annotations: {"+ha.AnnotationReplicas+": x}", 1)
	summaries := summariseAll(decodeAll(t, serverDeployment+denied+autoscaler("shop/cart", "cart")+consideredNamespace))
	graph := relate.Link(summaries, relate.All)
	assert.Equal(t, relate.Admission{
		Webhook:    ha.Webhook{Release: newest.GardenerMinor},
		Runs:       true,
		Autoscaler: &ha.Autoscaler{MaxReplicas: 9},
	}, graph.Admission(summaries[0]))
	assert.NotEmpty(t, graph.Admission(summaries[1]).Denial)

	withoutNamespace := relate.Link(summaries[:3], relate.All)
	assert.False(t, withoutNamespace.Admission(summaries[0]).Runs)
	assert.Empty(t, withoutNamespace.Admission(summaries[1]).Denial)
}
