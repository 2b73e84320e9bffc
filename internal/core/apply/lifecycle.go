package apply

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/tree"
)

// Lifecycle is what Flux or Argo CD does about the objects of one deployment when they change or go.
type Lifecycle struct {
	// Prunes says that an object which leaves the deployment is deleted, and Cascades that all go with the deployment.
	Prunes, Cascades bool
	// CascadesBelow says that the deployments among its objects all cascade, and SparesBelow that it is set not to.
	CascadesBelow, SparesBelow bool
	// Orphans says that it is set to leave its objects behind when it goes.
	Orphans bool
	// Recreates says that an object is deleted and created again if it cannot be updated.
	Recreates bool
	// Release tells one installation of a chart from another. With a new one, the old is uninstalled.
	Release string
}

// ArgoRecreates reports whether sync options have Argo CD delete an object in place of updating it.
func ArgoRecreates(options []string) bool {
	return slices.Contains(options, "Replace=true") && slices.Contains(options, "Force=true")
}

func argoOptionsOf(metadata *tree.Node) []string {
	return strings.Split(strings.ReplaceAll(metadata.Get("annotations", argoOptions).Str(), " ", ""), ",")
}

// AsksToBeRecreated reports whether an object's own metadata has a tool delete it when it cannot be updated.
// What deploys a plain file is not known, so there the marks of every tool count.
func (w Way) AsksToBeRecreated(root *tree.Node) bool {
	metadata := root.Get("metadata")
	annotation := func(key string) string { return metadata.Get("annotations", key).Str() }
	options := argoOptionsOf(metadata)
	if w.Tool == ArgoCD && w.Method == Direct {
		options = append(options, "Replace=true")
	}
	return w.mayBe(Flux) && asksFlux(metadata, "force", "enabled") || w.mayBe(ArgoCD) && ArgoRecreates(options) ||
		annotation("resources.gardener.cloud/delete-on-invalid-update") == "true" ||
		strings.HasSuffix(annotation("kapp.k14s.io/update-strategy"), "replace")
}

// IsHook reports whether the object is created anew each time, and is no part of what a tool updates or prunes.
func (w Way) IsHook(root *tree.Node) bool {
	annotations := root.Get("metadata", "annotations")
	return w.Tool != Flux && annotations.Get("helm.sh/hook").IsSet() ||
		w.mayBe(ArgoCD) && annotations.Get("argocd.argoproj.io/hook").IsSet()
}

// IsLeftAlone reports whether a tool is told not to update an object that is there.
func (w Way) IsLeftAlone(root *tree.Node) bool {
	metadata := root.Get("metadata")
	return w.mayBe(Flux) && (isIgnoredByFlux(metadata) || asksFlux(metadata, "ssa", "IfNotPresent")) ||
		metadata.Get("annotations", "resources.gardener.cloud/ignore").Str() == "true"
}

// IsKept reports whether a tool is told not to delete the object, when it leaves its deployment or goes with it.
func (w Way) IsKept(root *tree.Node, withDeployment bool) bool {
	metadata := root.Get("metadata")
	keptByHelm := metadata.Get("annotations", "helm.sh/resource-policy").Str() == "keep"
	options := argoOptionsOf(metadata)
	keptByArgo := slices.Contains(options, "Prune=false") || slices.Contains(options, "Prune=confirm")
	if withDeployment || w.Tool != ArgoCD && !keptByArgo {
		keptByArgo = keptByHelm || slices.Contains(options, "Delete=false") || slices.Contains(options, "Delete=confirm")
	}
	return w.mayBe(Flux) && (asksFlux(metadata, "prune", "disabled") || isIgnoredByFlux(metadata)) ||
		w.Tool == Helm && keptByHelm || w.mayBe(ArgoCD) && keptByArgo ||
		metadata.Get("annotations", "resources.gardener.cloud/keep-object").Str() == "true"
}

// KeepingMark names what has the tool keep an object, for a message.
func (w Way) KeepingMark() string {
	switch w.Tool {
	case Flux:
		return "the annotation " + fluxPrefix + "prune: disabled"
	case Helm:
		return "the annotation helm.sh/resource-policy: keep"
	case ArgoCD:
		return "the annotation " + argoOptions + ": Prune=false,Delete=false"
	default:
		return "the annotation that your deployment tool has for that"
	}
}

// IsInCRDFolder reports whether a chart's file is one that Helm installs as it is, and never deletes.
func IsInCRDFolder(file string) bool {
	file = "/" + filepath.ToSlash(file)
	return strings.Contains(file, "/crds/") && !strings.Contains(file, "/templates/")
}

func (w Way) mayBe(tool Tool) bool {
	return w.Tool == tool || w.Tool == Kubectl
}

func isIgnoredByFlux(metadata *tree.Node) bool {
	return asksFlux(metadata, "ssa", "ignore") || asksFlux(metadata, "reconcile", "disabled")
}
