// Package flux follows the objects of Flux.
package flux

import (
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/render"
)

// Tool implements [gitops.Tool].
type Tool struct{}

// Follows implements [gitops.Tool].
func (Tool) Follows(_, _ string) bool {
	return false
}

// Follow implements [gitops.Tool].
func (Tool) Follow(gitops.Object, gitops.Cluster) []gitops.Deployment {
	return nil
}

// Review implements [gitops.Tool].
func (Tool) Review([]gitops.Object, gitops.Cluster) map[int][]render.Problem {
	return nil
}
