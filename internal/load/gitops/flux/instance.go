package flux

import (
	"cmp"
	"slices"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/gitops/flux/source"
	"github.com/trellis/trellis/internal/load/render"
)

// syncName is that of the source and the Kustomization which the operator makes for a FluxInstance.
func syncName(instance gitops.Object) string {
	return cmp.Or(instance.Root.Get("spec", "sync", "name").Str(), instance.Namespace, source.Bootstrap)
}

// followInstance follows the Kustomization that the operator makes of spec.sync.
func followInstance(instance gitops.Object, cluster gitops.Cluster) []gitops.Deployment {
	sync := instance.Root.Get("spec", "sync")
	if !sync.IsSet() {
		return nil
	}
	kind, refKey := sync.Get("kind").Str(), "name"
	if kind == source.OCIRepository {
		refKey = "tag"
	}
	ref := tree.Node{Key: "ref", Kind: tree.Map}
	ref.Children = []tree.Node{{Key: refKey, Kind: tree.String, Text: sync.Get("ref").Str()}}
	spec := *sync.Without("ref")
	spec.Key, spec.Children = "spec", append(spec.Children, ref)

	// One spec has the fields of both objects.
	made := instance
	made.Root = &tree.Node{Kind: tree.Map, Children: []tree.Node{spec}}
	made.Locate = func(path tree.Path) render.Origin {
		return instance.Locate(slices.Concat(tree.Keys("spec", "sync"), path[min(1, len(path)):]))
	}
	patches := instance.Root.Get("spec", "kustomize", "patches").Items()
	made.Unfinished = made.Unfinished || slices.ContainsFunc(patches, func(patch tree.Node) bool {
		return slices.Contains([]string{"", "Kustomization"}, patch.Get("target", "kind").Str())
	})
	repository := made
	repository.ID = gitops.ID{Group: source.Group, Kind: kind, Namespace: instance.Namespace, Name: syncName(instance)}
	from := source.Of(repository, sync.Get("path").Str(), cluster)
	return []gitops.Deployment{{Source: newDeployment(made, from, cluster)}}
}
