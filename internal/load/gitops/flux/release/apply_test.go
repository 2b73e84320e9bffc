package release

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestVersionsBeforeHelm4(t *testing.T) {
	for _, version := range []string{"v2.7.5", "2.7.x", "~2.6", "v0.41.2", ">=2.5.0 <2.8.0"} {
		assert.True(t, beforeHelm4().MatchString(version), version)
	}
	for _, version := range []string{"", "2.x", "v2.8.0", "2.10.x", ">=2.5.0", "<2.9.0", "3.1.0"} {
		assert.False(t, beforeHelm4().MatchString(version), version)
	}
}
