package registry_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/defaulting/registry"
	"github.com/trellis/trellis/internal/testkit/ownkind"
	"github.com/trellis/trellis/validation"
)

// scale has releases of its own, and a tag that fits nothing.
type scale struct {
	metav1.TypeMeta `json:",inline"`
	Tare            int     `json:"tare" since:"1.3" minimum:"1"`
	Spring          bool    `json:"spring" until:"1.4"`
	Label           *string `json:"label" minimum:"1"`
}

func (s *scale) DeepCopyObject() runtime.Object { return new(*s) }
func (s *scale) SetDefaults(int)                { s.Tare = max(s.Tare, 1) }
func (*scale) Check(*component.Report) error    { return nil }
func (*scale) Describe() component.Description {
	kind := metav1.TypeMeta{APIVersion: "shop.example/v1", Kind: "Scale"}
	return component.Description{
		GroupVersionKind: kind.GroupVersionKind(), Product: component.Product{Name: "scale", Oldest: 1, Newest: 5},
	}
}

type nameless struct{ scale }

func (*nameless) Describe() component.Description { return component.Description{} }

func TestTheTextChoosesTheKind(t *testing.T) {
	kinds, err := registry.New(&ownkind.Till{}, &scale{})
	require.NoError(t, err)
	config, err := kinds.Decode([]byte(ownkind.Header))
	require.NoError(t, err)
	assert.Equal(t, 2, config.(*ownkind.Till).Workers)
	_, err = kinds.Decode([]byte("apiVersion: shop.example/v1"))
	assert.EqualError(t, err, "apiVersion and kind must be shop.example/v1 TillConfiguration, or shop.example/v1 Scale")
}

func TestOwnReleases(t *testing.T) {
	kinds, err := registry.New(&scale{})
	require.NoError(t, err)
	text := []byte("{tare: 2, spring: true}")
	_, err = kinds.Decode(text)
	assert.EqualError(t, err, "spring was removed in scale 1.5, which ignores it")
	_, err = kinds.Decode(text, component.ForRelease(4))
	assert.NoError(t, err)
	_, err = kinds.Decode(text, component.ForRelease(2))
	assert.EqualError(t, err, "tare is new in scale 1.3, so 1.2 ignores it")
	_, err = kinds.Decode(text, component.ForRelease(6))
	assert.EqualError(t, err, "unknown scale release 1.6: choose one from 1.1 to 1.5")
	assert.Empty(t, validation.Inspect(&scale{}, component.ForRelease(2)), "a field that is not there has no bounds")
}

func TestMistakesOfTheAuthorAreErrors(t *testing.T) {
	for want, kinds := range map[string][]component.Configuration{
		"registered twice":       {&scale{}, &scale{}},
		"no pointer to a struct": {nil},
		"must give a group":      {&nameless{}},
	} {
		_, err := registry.New(kinds...)
		assert.ErrorContains(t, err, want)
	}
	assert.ErrorContains(t, validation.Validate(&scale{Label: new("7")}).ToAggregate(), `the bound "1" does not fit label`)
}
