package validation_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/scheduler/v1alpha1"
	"github.com/trellis/trellis/validation"
)

func TestNilIsInvalid(t *testing.T) {
	for _, config := range []component.Configuration{nil, (*v1alpha1.SchedulerConfiguration)(nil)} {
		errs := validation.Inspect(config).Errors()
		require.Len(t, errs, 1)
		assert.Equal(t, field.ErrorTypeInternal, errs[0].Type)
		assert.Equal(t, "the configuration is nil", errs[0].Detail)
		assert.Equal(t, errs, validation.Validate(config))
	}
}
