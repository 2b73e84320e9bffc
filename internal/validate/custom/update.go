package custom

import (
	"github.com/trellis/trellis/internal/core/finding"
	"github.com/trellis/trellis/internal/core/tree"
)

// ValidateUpdate is Validate for a resource that is applied over an earlier one.
func (d *Definition) ValidateUpdate(_, after *tree.Node) []finding.Finding {
	return d.Validate(after)
}
