package custom

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apimachinery/pkg/runtime"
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

func randomSchema(random *rand.Rand, depth int) *structuralschema.Structural {
	s := &structuralschema.Structural{}
	s.Nullable = random.IntN(3) == 0
	if random.IntN(6) == 0 {
		s.Default.Object = randomValue(random, 1)
	}
	if depth == 0 {
		return s
	}
	s.Properties = map[string]structuralschema.Structural{}
	for _, key := range someKeys[:random.IntN(len(someKeys))] {
		s.Properties[key] = *randomSchema(random, depth-1)
	}
	if random.IntN(3) == 0 {
		s.Items = randomSchema(random, depth-1)
	}
	if random.IntN(3) == 0 {
		s.AdditionalProperties = &structuralschema.StructuralOrBool{Structural: randomSchema(random, depth-1)}
	}
	return s
}

func TestOnlyDefaultsGivesWhatTheWholeSchemaDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		whole := randomSchema(random, 3)
		want := randomValue(random, 3)
		got := runtime.DeepCopyJSONValue(want)
		defaulting.Default(want, whole)
		defaulting.Default(got, onlyDefaults(whole))
		require.Equal(t, want, got)
	}
}
