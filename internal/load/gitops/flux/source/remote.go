package source

import (
	"cmp"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/remote"
)

// defaultBranch is what Flux checks out if a GitRepository names nothing.
const defaultBranch = "master"

// Remote returns what to fetch for a GitRepository or an OCIRepository. For other sources it has no kind.
func Remote(object gitops.Object) remote.Source {
	spec := object.Root.Get("spec")
	ref := func(key string) string {
		if value := spec.Get("ref", key); value.IsSet() {
			return value.Text
		}
		return ""
	}
	source, versions := remote.Source{URL: spec.Get("url").Str()}, ""
	if ref("semver") != "" {
		versions = remote.RangePrefix + ref("semver")
	}
	switch object.Kind {
	case GitRepository:
		source.Kind, source.SkipSubmodules = remote.Git, !spec.Get("recurseSubmodules").True()
		source.Version = cmp.Or(ref("commit"), ref("name"), versions, ref("tag"), ref("branch"), defaultBranch)
	case OCIRepository:
		source.Kind, source.Name = remote.Artifact, spec.Get("layerSelector", "mediaType").Str()
		source.Version = cmp.Or(ref("digest"), versions, ref("tag"))
		if source.Version == versions && versions != "" {
			source.TagFilter = ref("semverFilter")
		}
	}
	return source
}

// isPinned reports whether a ref stays behind when the repository changes.
func isPinned(ref *tree.Node) bool {
	return ref.Get("tag").IsSet() || ref.Get("commit").IsSet() || ref.Get("semver").IsSet() ||
		ref.Get("digest").IsSet() || strings.HasPrefix(ref.Get("name").Str(), "refs/tags/")
}
