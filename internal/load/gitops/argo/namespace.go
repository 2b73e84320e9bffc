package argo

import (
	"slices"

	"github.com/trellis/trellis/internal/core/kinds"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
	"github.com/trellis/trellis/internal/load/render"
)

// placeInNamespace writes the destination's namespace into the objects of built-in kinds that need one. Whether a
// custom resource does is not known yet.
func (r *rendering) placeInNamespace() {
	namespace, field := r.root.Get("spec", "destination", "namespace"), tree.Keys("metadata", "namespace")
	if namespace.Str() == "" {
		return
	}
	for i, object := range r.unit.Objects {
		root := object.Document.Root
		id := gitops.IDOf(root, "")
		isNamespaced := kinds.Lookup(root.Get("apiVersion").Str(), id.Kind) != nil && !kinds.ClusterScoped(id.Group, id.Kind)
		if !isNamespaced || !root.Get("metadata").Is(tree.Map) || root.At(field).IsSet() {
			continue
		}
		metadata, doc := root.Get("metadata"), *object.Document
		entry := textAt(metadata, "namespace", namespace.Text)
		entry.KeyPos = metadata.KeyPos
		doc.Root = withEntries(root, mapAt(metadata, "metadata", entry))
		r.unit.Objects[i].Document = &doc
		r.unit.Objects[i].Locate = func(path tree.Path) render.Origin {
			if slices.Equal(path, field) {
				return r.of(namespace)
			}
			return object.Locate(path)
		}
	}
}

// addNamespace adds the one whose metadata Argo CD manages. One that it merely creates may have any labels by now.
func (r *rendering) addNamespace() {
	policy := r.root.Get("spec", "syncPolicy")
	managed := policy.Get("managedNamespaceMetadata")
	name := r.destinationNamespace()
	isWritten := slices.ContainsFunc(r.unit.Objects, func(object render.Object) bool {
		return gitops.IDOf(object.Document.Root, "") == gitops.ID{Kind: "Namespace", Name: name}
	})
	creates := slices.Contains(policy.Get("syncOptions").Texts(), "CreateNamespace=true")
	if !creates || !managed.Is(tree.Map) || name == "" || isWritten {
		return
	}
	metadata := withEntries(managed, textAt(r.root.Get("spec", "destination", "namespace"), "name", name))
	root := mapAt(managed, "", textAt(managed, "apiVersion", "v1"), textAt(managed, "kind", "Namespace"),
		mapAt(managed, "metadata", metadata.Children...))
	if object, err := r.object(&root); err == nil {
		r.unit.Objects = append(r.unit.Objects, object)
	}
	if !managed.Get("annotations", "argocd.argoproj.io/tracking-id").IsSet() {
		r.unit.KeptNamespace = name
	}
}
