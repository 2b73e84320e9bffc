// Package flux follows Flux's Kustomizations, and reviews the references between its objects.
package flux

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/gitops/flux/postbuild"
	"github.com/trellis/trellis/internal/load/gitops/flux/source"
)

// operatorGroup is that of the Flux Operator's objects.
const operatorGroup = "fluxcd.controlplane.io"

// anyVariable is the marker of objects whose parent is not in sight, and may substitute anything.
const anyVariable = "${"

// Tool implements [gitops.Tool].
type Tool struct{}

// Follows implements [gitops.Tool].
func (Tool) Follows(group, kind string) bool {
	return group == source.KustomizationGroup && kind == "Kustomization" ||
		group == operatorGroup && kind == "FluxInstance"
}

// Follow implements [gitops.Tool].
func (Tool) Follow(object gitops.Object, cluster gitops.Cluster) []gitops.Deployment {
	spec := object.Root.Get("spec")
	switch {
	case object.Group == operatorGroup:
		return followInstance(object, cluster)
	case !spec.Get("sourceRef", "name").IsSet():
		// It is a patch, or its schema refuses it.
		return nil
	}
	from := source.Resolve(object, tree.Keys("spec", "sourceRef"), spec.Get("path").Str(), cluster)
	return []gitops.Deployment{{
		Source: newDeployment(object, from, cluster), Destination: source.DestinationOf(object),
		Substitutes: spec.Get("postBuild").IsSet(),
	}}
}

func newDeployment(object gitops.Object, from source.Source, cluster gitops.Cluster) deployment {
	lacksPatch := object.Unfinished
	object.Unfinished = object.Unfinished || slices.Contains(object.Unknown, anyVariable)
	// A value that the parent does not know may well be known here, under the same name.
	text := string(object.Root.JSON())
	object.Unknown = slices.DeleteFunc(slices.Clone(object.Unknown), func(marker string) bool {
		return marker != anyVariable && !strings.Contains(text, marker)
	})
	return deployment{Object: object, from: from, variables: postbuild.Of(object, cluster), lacksPatch: lacksPatch}
}
