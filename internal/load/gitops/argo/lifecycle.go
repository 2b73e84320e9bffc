package argo

import (
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/core/apply"
	"github.com/trellis/trellis/internal/core/tree"
)

func lifecycleOf(app *tree.Node) apply.Lifecycle {
	policy := app.Get("spec", "syncPolicy")
	enabled := policy.Get("automated", "enabled")
	options := policy.Get("syncOptions").Texts()
	isKept := slices.Contains(options, "Prune=false") || slices.Contains(options, "Prune=confirm")
	deletesResources := func(finalizer string) bool {
		return strings.HasPrefix(finalizer, "resources-finalizer.argocd.argoproj.io")
	}
	return apply.Lifecycle{
		Prunes:    policy.Get("automated", "prune").True() && (!enabled.IsSet() || enabled.True()) && !isKept,
		Cascades:  slices.ContainsFunc(app.Get("metadata", "finalizers").Texts(), deletesResources),
		Recreates: apply.ArgoRecreates(options),
	}
}

// lifecycleOfSet goes by the controller, which owns its Applications and gives them the finalizer unless told not to.
func lifecycleOfSet(set *tree.Node) apply.Lifecycle {
	policy := set.Get("spec", "syncPolicy")
	sync := policy.Get("applicationsSync").Str()
	return apply.Lifecycle{
		Prunes: sync != "create-only" && sync != "create-update", Cascades: true,
		CascadesBelow: !policy.Get("preserveResourcesOnDeletion").True(),
		SparesBelow:   policy.Get("preserveResourcesOnDeletion").True(),
	}
}
