package relate_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/trellis/trellis/internal/core/finding"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	gardener "github.com/trellis/trellis/defaulting/workload"
	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/relate"
)

// sceneOf returns a stream whose first object is of the kind, and which has something that the object is related to.
// For workloads and autoscalers it follows from the row.
func sceneOf(row *kinds.Traits) string {
	apiVersion := row.Groups[0] + "/v1"
	for builtIn := range kinds.Named(row.Name) {
		apiVersion = builtIn.APIVersion
		break
	}
	own := func(metadata, rest string) string { return object(apiVersion, row.Name, "shop/own"+metadata, rest) }
	if row.Pods != nil {
		text := "metadata: {labels: {app: cart}}, spec: {containers: [{name: app, image: a}]}"
		if len(row.Pods.Template) == 0 {
			return own(", labels: {app: cart}", "spec: {containers: [{name: app, image: a}]}") + selectors
		}
		for _, step := range slices.Backward(row.Pods.Template) {
			text = fmt.Sprintf("%s: {%s}", step.Key, text)
		}
		return own("", text) + selectors
	}
	if row.Scales != nil {
		return own("", "spec: {"+row.Scales.Target+": {name: cart}}") + deployment("shop/cart", 2)
	}
	user := workload("Deployment", "shop/cart", "app: cart", "replicas: 2", "serviceAccountName: own\n      "+
		"volumes: [{name: a, persistentVolumeClaim: {claimName: own}}, {name: b, configMap: {name: own}},"+
		" {name: c, secret: {secretName: own}}]")
	collectable := ", labels: {" + gardener.LabelGarbageCollectable + ": 'true'}"
	return map[string]string{
		"PodDisruptionBudget": budget("shop/own", "maxUnavailable: 1") + user,
		"Service":             service("shop/own", "app: cart", "web") + user,
		"NetworkPolicy":       own("", "spec: {podSelector: {}}") + user,
		"Namespace":           consideredNamespace + user,
		"LimitRange":          own("", "spec: {limits: [{type: Container, default: {cpu: 1}}]}") + user,
		"VerticalPodAutoscaler": own("", "spec: {targetRef: {kind: Deployment, name: cart}}") + user +
			object("v1", "ResourceQuota", "shop/all", "spec: {hard: {requests.cpu: 1}}"),
		"ResourceQuota":         own("", "spec: {hard: {pods: 1}}") + user,
		"ServiceAccount":        own("", "automountServiceAccountToken: false") + user,
		"PersistentVolumeClaim": own("", "spec: {accessModes: [ReadWriteOnce]}") + user,
		"ConfigMap":             own(collectable, "") + user,
		"Secret":                own(collectable, "") + user,
		"ManagedResource":       own("", "spec: {secretRefs: [{name: data}]}") + object("v1", "Secret", "shop/data", ""),
	}[row.Name]
}

var selectors = budget("shop/all", "maxUnavailable: 1") + service("shop/front", "app: cart", "80")

// viewOf returns all that a run learns about one object from the summaries that it has read.
func viewOf(summary *relate.Summary, object decoded, read []*relate.Summary, sight relate.Sight) string {
	return fmt.Sprint(factsAsJSON(relate.Link(read, sight), summary, object), relate.Bundled(read)[summary])
}

func TestEachKindIsSeenInTheContextAsInAWholeRun(t *testing.T) {
	for row := range kinds.AllTraits() {
		if row.Matters == kinds.IfReferredTo && sceneOf(row) == "" {
			continue // TestReferences compares the hook with a whole run for these.
		}
		t.Run(row.Name, func(t *testing.T) {
			objects := decodeAll(t, sceneOf(row))
			require.NotEmpty(t, objects, "sceneOf needs an example of this kind")
			require.Equal(t, row.Name, finding.Identify(objects[0].root).Kind)
			summaries := summariseAll(objects)
			bearsOnOthers := false
			for i, checked := range summaries {
				interest := relate.InterestOf([]*relate.Summary{checked})
				var read []*relate.Summary
				sight := relate.All
				for j, other := range objects {
					id := finding.Identify(other.root)
					if i == j ||
						!interest.None() && interest.Covers(id.Kind, id.Namespace, other.text) {
						read = append(read, summaries[j])
					} else if relate.IsWorkload(id.Kind) {
						sight = relate.Related
					}
				}
				whole := viewOf(checked, objects[i], summaries, relate.All)
				assert.Equal(t, whole, viewOf(checked, objects[i], read, sight), checked.String())
				if i > 0 && whole != viewOf(checked, objects[i], summaries[1:], relate.All) {
					bearsOnOthers = true
				}
			}
			assert.True(t, bearsOnOthers, "the example would pass even if the kind were never read")
		})
	}
}

func TestUnrelatedObjectsAreNotRead(t *testing.T) {
	interest := relate.InterestOf(summariseAll(decodeAll(t, deployment("shop/cart", 2))))
	for _, other := range decodeAll(t, workload("Deployment", "shop/db", "app: db", "", "")+
		service("shop/db", "app: db", "80")+
		object("v1", "ConfigMap", "shop/cart", "")+
		object("v1", "ServiceAccount", "billing/db", "")+
		object("v1", "LimitRange", "billing/sizes", "")+
		object("rbac.authorization.k8s.io/v1", "Role", "shop/cart", "")) {
		id := finding.Identify(other.root)
		assert.False(t, interest.Covers(id.Kind, id.Namespace, other.text), id.Kind)
	}
}
