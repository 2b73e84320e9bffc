package suggest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/trellis/trellis/defaulting/suggest"
)

func TestClosest(t *testing.T) {
	names := []string{"replicas", "logLevel", "port", "ports", "selector", "image"}
	for _, test := range []struct {
		typed, want string
		certain     bool
	}{
		{"replica", "replicas", true},
		{"log_level", "logLevel", true},
		{"iamge", "image", true},
		{"portz", "port", false},
		{"selctr", "selector", false},
		{"colour", "", false},
	} {
		closest, certain := suggest.Closest(test.typed, names)
		assert.Equal(t, []any{test.want, test.certain}, []any{closest, certain}, test.typed)
	}
}
