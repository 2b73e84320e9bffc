package source

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
)

// maxPaths is enough to tell a repository by, and keeps a large cluster cheap.
const maxPaths = 24

// ownership says whether a source is this repository.
func (r resolver) ownership(id gitops.ID, address string, wanted []string) gitops.Ownership {
	return r.cluster.Conclude(func(cluster gitops.Cluster) gitops.Ownership {
		return resolver{cluster: cluster}.judgeOwnership(id, address, wanted)
	})
}

func (r resolver) judgeOwnership(id gitops.ID, address string, wanted []string) gitops.Ownership {
	repository := r.cluster.Repository().SeenBy(wanted)
	claimed := *repository
	claimed.Own = []string{id.Name}
	if claimed.Owns(address, id.Name, nil) == gitops.Foreign {
		return gitops.Foreign
	}
	isBootstrap := id.Kind == GitRepository && id.Name == Bootstrap
	// A first step that exists tells a slip from the path of another repository.
	startsHere := func(path string) bool {
		first, _, _ := strings.Cut(rooted(path)[1:], "/")
		return repository.Has(first)
	}
	// A tenant's repository may use that name for the fleet's, but neither defines it nor has the clusters.
	isFleet := address != "" || filepath.Base(filepath.Dir(repository.Home)) == "clusters"
	if isBootstrap && (isFleet || slices.ContainsFunc(wanted, startsHere)) ||
		repository.Owns(address, id.Name, telling(wanted)) == gitops.Certain {
		return gitops.Certain
	}
	ownership := repository.Owns(address, id.Name, telling(slices.Concat(wanted, r.pathsFrom(id))))
	if isBootstrap {
		// One step surer than the paths alone.
		return min(ownership+1, gitops.Certain)
	}
	if ownership == gitops.Likely && id.Kind == GitRepository && address != "" && r.hasOtherAddress(address) {
		return gitops.Foreign
	}
	return ownership
}

// hasOtherAddress reports whether the cluster surely knows this repository by another URL.
func (r resolver) hasOtherAddress(address string) bool {
	return slices.ContainsFunc(r.cluster.All(Group, GitRepository), func(other gitops.Object) bool {
		url := other.Root.Get("spec", "url").Str()
		return !gitops.IsSameAddress(url, address) &&
			r.cluster.Repository().Owns(url, other.Name, telling(r.pathsFrom(other.ID))) == gitops.Certain
	})
}

// telling leaves out the root, which every source has.
func telling(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return rooted(path) == rooted("") })
}

// pathsFrom lists what the cluster deploys from a source.
func (r resolver) pathsFrom(id gitops.ID) (paths []string) {
	for _, user := range []struct {
		group, kind string
		holder      tree.Path
		key         string
	}{
		{KustomizationGroup, "Kustomization", tree.Keys("spec"), "path"},
		{ReleaseGroup, "HelmRelease", tree.Keys("spec", "chart", "spec"), "chart"},
	} {
		for _, object := range r.cluster.All(user.group, user.kind) {
			path := object.Root.At(user.holder.Child(user.key))
			if len(paths) == maxPaths {
				return paths
			}
			if IDIn(object, user.holder.Child("sourceRef")) == id && !object.HasUnknown(path) {
				paths = append(paths, path.Str())
			}
		}
	}
	return paths
}
