package relate

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/trellis/trellis/defaulting/ha"
	"github.com/trellis/trellis/internal/core/tree"
)

func TestEncodeAgreesWithJSON(t *testing.T) {
	selector := &metav1.LabelSelector{
		MatchLabels:      map[string]string{"c": "3", "a": "", "b": "not UTF-8: \xff"},
		MatchExpressions: []metav1.LabelSelectorRequirement{{Key: "tier", Operator: "In", Values: []string{"web"}}},
	}
	for _, value := range []any{
		&scaleFacts{},
		&scaleFacts{
			Floor:         new(int32(0)),
			Webhook:       true,
			Spreads:       []spread{{}},
			WantedSpreads: ha.SpreadConstraints(0, ha.Spread{Replicas: 3, Zones: 2, Selector: selector}),
			NewBudget:     (&Summary{identity: identity{name: "cart"}}).newBudget(selector),
		},
		&serviceFacts{danglingFacts: danglingFacts{Dangling: true}, PortNames: &map[corev1.Protocol][]string{}},
		&serviceFacts{PortNames: &map[corev1.Protocol][]string{"UDP": nil, "TCP": {"web"}}},
		[]trafficFacts{{Port: intstr.FromString("web")}, {Port: intstr.FromInt32(80)}},
		&corev1.Secret{Data: map[string][]byte{"a": {1}}},
		[]*int{nil},
	} {
		want, err := tree.From(value)
		require.NoError(t, err)
		got, err := encode(reflect.ValueOf(value))
		require.NoError(t, err)
		assert.Equal(t, string(want.JSON()), string(got.JSON()))
		assert.True(t, tree.Equal(want, &got), "%s", got.JSON())
	}
}

func TestEncodeSpellsPathsForRego(t *testing.T) {
	got, err := encode(reflect.ValueOf([]tree.Path{nil, tree.Keys("volumes").Item(0)}))
	require.NoError(t, err)
	assert.Equal(t, `[[],["volumes",0]]`, string(got.JSON()))
}
