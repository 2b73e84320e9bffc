package argo

import (
	"path"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
)

// enoughPaths decide whose a repository is. Asking about more would cost the square of the number of Applications.
const enoughPaths = 32

// ownershipOf judges each git repository that an object names.
func ownershipOf(object gitops.Object, cluster gitops.Cluster) map[string]gitops.Ownership {
	repository := cluster.Repository()
	ownership := map[string]gitops.Ownership{}
	for address, paths := range pathsByAddress(object) {
		// An answer that needs no other object stays good while the cluster grows.
		if ownership[address] = repository.Owns(address, address, paths); ownership[address] != gitops.Certain {
			ownership[address] = repository.Owns(address, address, append(paths, pathsFrom(address, cluster)...))
		}
	}
	return ownership
}

// pathsFrom lists paths that the cluster's objects deploy from a repository.
func pathsFrom(address string, cluster gitops.Cluster) (paths []string) {
	isSame := map[string]bool{address: true}
	for _, kind := range []string{applicationKind, setKind} {
		for _, other := range cluster.All(group, kind) {
			for named, found := range pathsByAddress(other) {
				if _, isKnown := isSame[named]; !isKnown {
					isSame[named] = gitops.IsSameAddress(named, address)
				}
				if isSame[named] {
					paths = append(paths, found...)
				}
			}
			if len(paths) >= enoughPaths {
				return paths
			}
		}
	}
	return paths
}

// pathsByAddress returns what an Application, or the git generators of a set, need from each repository.
func pathsByAddress(object gitops.Object) map[string][]string {
	paths := map[string][]string{}
	add := func(source *tree.Node, written string) {
		address := source.Get("repoURL").Str()
		if address == "" || source.Get("chart").Str() != "" || strings.HasPrefix(address, ociScheme) {
			return
		}
		paths[address] = append(paths[address], nonEmpty(fixedPart(written))...)
	}
	for node := range object.Root.Get("spec", "generators").Descendants() {
		if node.Key == "git" {
			for _, entry := range slices.Concat(node.Get("directories").Items(), node.Get("files").Items()) {
				add(node, entry.Get("path").Str())
			}
		}
	}
	sources := sourcesOf(object.Root)
	for _, source := range sources {
		add(source, source.Get("path").Str())
		for _, file := range source.Get("helm", "valueFiles").Items() {
			referenced, inside := referenceIn(sources, file.Str())
			// The folder says nearly as much as the file, and is there even if the file's name is wrong.
			if folder := path.Dir(inside); folder != "." {
				inside = folder
			}
			add(referenced, inside)
		}
	}
	return paths
}

func nonEmpty(text string) []string {
	if text == "" {
		return nil
	}
	return []string{text}
}

// fixedPart returns the folders of a path that come before any wildcard or variable.
func fixedPart(written string) string {
	if at := strings.IndexAny(written, "*?[{$"); at >= 0 {
		return written[:max(strings.LastIndexByte(written[:at], '/'), 0)]
	}
	return written
}

// sourcesOf returns those of an Application. Several sources put the single one out of force.
func sourcesOf(app *tree.Node) (sources []*tree.Node) {
	spec := app.Get("spec")
	if dry := spec.Get("sourceHydrator", "drySource"); dry.Is(tree.Map) {
		return []*tree.Node{dry}
	}
	several := spec.Get("sources").Items()
	for i := range several {
		sources = append(sources, &several[i])
	}
	if sources == nil && spec.Get("source").Is(tree.Map) {
		sources = append(sources, spec.Get("source"))
	}
	return sources
}

// referenceIn returns the source that a path such as $values/prod.yaml starts in, and the rest of the path.
func referenceIn(sources []*tree.Node, written string) (source *tree.Node, inside string) {
	name, inside, _ := strings.Cut(written, "/")
	for _, source := range sources {
		if ref := source.Get("ref").Str(); ref != "" && "$"+ref == name {
			return source, inside
		}
	}
	return nil, ""
}
