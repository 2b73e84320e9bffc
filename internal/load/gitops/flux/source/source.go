// Package source finds the files behind a reference to one of Flux's sources.
package source

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/remote"
	"github.com/trellis/trellis/internal/load/render"
)

// The API groups and kinds that sources have to do with.
const (
	Group              = "source.toolkit.fluxcd.io"
	KustomizationGroup = "kustomize.toolkit.fluxcd.io"
	ReleaseGroup       = "helm.toolkit.fluxcd.io"

	GitRepository    = "GitRepository"
	OCIRepository    = "OCIRepository"
	ExternalArtifact = "ExternalArtifact"
)

// Bootstrap is the name of the source and the Kustomization that Flux is installed with.
const Bootstrap = "flux-system"

// maxDepth ends the following of sources that include each other.
const maxDepth = 4

// Source says where the files come from. It holds all that it needs of the cluster.
type Source struct {
	// at is what describes it: its object or, failing that, the reference.
	at render.Origin
	// own is set if it is this repository, and fetched if it is downloaded. With neither, it has only its copies.
	own     *gitops.Repository
	fetched *remote.Source
	// isCertain says that Flux sees the same files.
	isCertain bool
	ignore    string
	copies    []copying
	// obstacle says why there are no files.
	obstacle string
}

// IDIn returns the source that a reference in an object names.
func IDIn(object gitops.Object, reference tree.Path) gitops.ID {
	node := object.Root.At(reference)
	return gitops.ID{
		Group: Group, Kind: node.Get("kind").Str(), Name: node.Get("name").Str(),
		Namespace: cmp.Or(node.Get("namespace").Str(), object.Namespace),
	}
}

// Resolve follows the reference at a path of an object, such as spec.sourceRef. wanted is the path in the source
// that the object deploys.
func Resolve(object gitops.Object, reference tree.Path, wanted string, cluster gitops.Cluster) Source {
	return resolver{cluster: cluster}.resolve(IDIn(object, reference), object.Locate(reference), []string{wanted})
}

// Of is [Resolve] for a source that is at hand, and need not be in the cluster.
func Of(object gitops.Object, wanted string, cluster gitops.Cluster) Source {
	return resolver{cluster: cluster}.describe(object, []string{wanted})
}

// IsOwn reports whether it is this repository.
func (s Source) IsOwn() bool {
	return s.own != nil
}

// Folder returns the folder of this repository that a path in the source stands for, or "".
func (s Source) Folder(path string) string {
	for _, c := range slices.Backward(s.copies) {
		inside, err := filepath.Rel(rooted(c.to), rooted(path))
		if err == nil && filepath.IsLocal(inside) && c.folder() != "" {
			return c.source.Folder(filepath.Join(c.folder(), inside))
		}
	}
	if s.own == nil {
		return ""
	}
	return s.own.Path(path)
}

// rooted cleans a path so that it cannot lead out of a source.
func rooted(path string) string {
	return filepath.Join("/", filepath.FromSlash(path))
}

type resolver struct {
	cluster gitops.Cluster
	depth   int
}

func (r resolver) resolve(id gitops.ID, at render.Origin, wanted []string) Source {
	if r.depth++; r.depth > maxDepth {
		return Source{at: at, obstacle: fmt.Sprintf("sources include each other more than %d deep", maxDepth)}
	}
	if id.Kind == ExternalArtifact {
		return r.generated(id, at)
	}
	if object, found := r.cluster.Find(id); found {
		object.ID = id
		return r.describe(object, wanted)
	}
	if ownership := r.ownership(id, "", wanted); ownership != gitops.Foreign {
		return Source{at: at, own: r.cluster.Repository().SeenBy(wanted), isCertain: ownership == gitops.Certain}
	}
	return Source{at: at, obstacle: id.String() + " is not among the cluster's objects"}
}

func (r resolver) describe(object gitops.Object, wanted []string) Source {
	spec := object.Root.Get("spec")
	s := Source{at: object.Locate(tree.Keys("spec", "url")), ignore: spec.Get("ignore").Str()}
	fetched := Remote(object)
	switch ownership := r.ownership(object.ID, fetched.URL, wanted); {
	case ownership != gitops.Foreign:
		s.own = r.cluster.Repository().SeenBy(wanted)
		s.isCertain = ownership == gitops.Certain && !isPinned(spec.Get("ref"))
	case fetched.Kind == "" || fetched.URL == "":
		s.obstacle = object.String() + " cannot be fetched"
	case object.HasUnknown(spec.Get("url")) || object.HasUnknown(spec.Get("ref")):
		s.obstacle = "the address or the version of " + object.String() + " is not known"
	default:
		s.fetched, s.isCertain = &fetched, true
	}
	s.copies = r.includes(object)
	return s
}
