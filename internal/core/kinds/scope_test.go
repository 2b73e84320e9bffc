package kinds

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// ClusterScoped answers from the first version that it meets, so all versions of a kind must agree.
func TestVersionsOfAKindAgreeOnItsScope(t *testing.T) {
	for kind := range All() {
		assert.Equal(t, !kind.namespaced, ClusterScoped(kind.Group(), kind.Name), "%s %s", kind.APIVersion, kind.Name)
	}
}
