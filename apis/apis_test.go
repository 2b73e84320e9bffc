package apis_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	baseconfig "k8s.io/component-base/config/v1alpha1"
	"sigs.k8s.io/randfill"

	"github.com/trellis/trellis/apis"
	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/defaulting"
)

// randomConfigurations yields the same values on every run.
func randomConfigurations(yield func(component.Configuration) bool) {
	filler := randfill.NewWithSeed(1).NilChance(0.3).NumElements(1, 2).Funcs(
		func(*metav1.FieldsV1, randfill.Continue) {},
		func(raw *runtime.RawExtension, _ randfill.Continue) { raw.Raw = []byte(`{"a":1}`) },
		func(quantity *resource.Quantity, c randfill.Continue) {
			*quantity = *resource.NewQuantity(c.Int63(), resource.DecimalSI)
		},
	)
	for range 200 {
		for _, config := range apis.Configurations() {
			filler.Fill(config)
			config.GetObjectKind().SetGroupVersionKind(config.Describe().GroupVersionKind)
			if !yield(config) {
				return
			}
		}
	}
}

func newScheme(t *testing.T) *runtime.Scheme {
	scheme := runtime.NewScheme()
	require.NoError(t, apis.AddToScheme(scheme))
	return scheme
}

func TestRoundTripLosesOnlyUnsetBooleans(t *testing.T) {
	scheme := newScheme(t)
	for config := range randomConfigurations {
		internal, err := scheme.ConvertToVersion(config, runtime.InternalGroupVersioner)
		require.NoError(t, err)
		require.NotEqual(t, reflect.TypeOf(config), reflect.TypeOf(internal))
		back, err := scheme.ConvertToVersion(internal, config.Describe().GroupVersion())
		require.NoError(t, err)

		var booleans []**bool
		component.Walk(config, func(f component.Field) bool {
			if section := reflect.Indirect(f.Value); section.IsValid() {
				switch section := section.Addr().Interface().(type) {
				case *baseconfig.LeaderElectionConfiguration:
					booleans = append(booleans, &section.LeaderElect)
				case *baseconfig.DebuggingConfiguration:
					booleans = append(booleans, &section.EnableProfiling, &section.EnableContentionProfiling)
				}
			}
			return false
		})
		for _, boolean := range booleans {
			if *boolean == nil {
				*boolean = new(false)
			}
		}
		require.Equal(t, config, back)
	}
}

func TestTheSchemeDefaultsAsTheNewestRelease(t *testing.T) {
	scheme := newScheme(t)
	for config := range randomConfigurations {
		component.ClearUnsupported(config, component.NewestRelease)
		want, err := defaulting.Default(config)
		require.NoError(t, err)
		scheme.Default(config)
		require.Equal(t, want, config)
	}
}

func TestDefaultingIsIdempotentAndSharesNoMemory(t *testing.T) {
	round := 0
	for config := range randomConfigurations {
		round++
		product := config.Describe().Product
		releases := product.Newest - product.Oldest + 1
		release := defaulting.ForRelease(product.Oldest + round/len(apis.Configurations())%releases)
		original := config.DeepCopyObject()
		first, _ := defaulting.Default(config, release)
		second, _ := defaulting.Default(config, release)
		again, err := defaulting.Default(first, release)
		require.NoError(t, err)
		require.Equal(t, first, again)
		require.Equal(t, original, config)
		assert.Empty(t, sharedPointers(reflect.ValueOf([]any{config, first, second, again}), map[uintptr]bool{}))
	}
}

// sharedPointers returns the types of the pointers, maps and slices that are reached more than once.
func sharedPointers(value reflect.Value, seen map[uintptr]bool) (shared []string) {
	switch value.Kind() {
	case reflect.Pointer, reflect.Map, reflect.Slice:
		if value.IsNil() {
			return nil
		}
		if seen[value.Pointer()] {
			return []string{value.Type().String()}
		}
		seen[value.Pointer()] = true
	}
	switch value.Kind() {
	case reflect.Pointer, reflect.Interface:
		return sharedPointers(value.Elem(), seen)
	case reflect.Slice:
		for _, item := range value.Seq2() {
			shared = append(shared, sharedPointers(item, seen)...)
		}
	case reflect.Struct:
		for member, child := range value.Fields() {
			if member.IsExported() {
				shared = append(shared, sharedPointers(child, seen)...)
			}
		}
	}
	return shared
}
