package custom

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/trellis/trellis/internal/core/tree"
	constraints "github.com/trellis/trellis/validation/manifest"
)

var someKeys = []string{"a", "b", "c"}

func randomValue(random *rand.Rand, depth int) any {
	switch choice := random.IntN(6); {
	case choice == 0:
		return nil
	case choice == 1 || depth == 0:
		return random.Int64N(100)
	case choice == 2:
		return []any{randomValue(random, depth-1), randomValue(random, depth-1)}
	}
	entries := map[string]any{}
	for _, key := range someKeys {
		if random.IntN(2) == 0 {
			entries[key] = randomValue(random, depth-1)
		}
	}
	return entries
}

func randomSchema(random *rand.Rand, depth int) map[string]any {
	s := map[string]any{"nullable": random.IntN(3) == 0}
	if random.IntN(4) == 0 {
		s["default"] = randomValue(random, 1)
	}
	if depth == 0 {
		return s
	}
	properties := map[string]any{}
	for _, key := range someKeys[:random.IntN(len(someKeys))] {
		properties[key] = randomSchema(random, depth-1)
	}
	s["properties"] = properties
	if random.IntN(3) == 0 {
		s["items"] = randomSchema(random, depth-1)
	}
	switch random.IntN(6) {
	case 0, 1:
		s["additionalProperties"] = randomSchema(random, depth-1)
	case 2:
		s["additionalProperties"] = true
	}
	return s
}

func TestDefaultsAreThoseOfTheServer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	all := &Schemas{}
	changed := 0
	for range 5000 {
		written, err := tree.From(randomSchema(random, 3))
		require.NoError(t, err)
		root, err := all.parse(written, constraints.OldestMinor)
		require.NoError(t, err)
		value := randomValue(random, 3)
		want := runtime.DeepCopyJSONValue(value)
		got := runtime.DeepCopyJSONValue(value)
		defaulting.Default(want, root.structural)
		root.fillDefaults(got)
		require.Equal(t, want, got)
		if !reflect.DeepEqual(value, got) {
			changed++
		}
	}
	require.Greater(t, changed, 300)
}
