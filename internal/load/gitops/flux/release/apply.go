package release

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/trellis/trellis/internal/core/apply"
	"github.com/trellis/trellis/internal/core/tree"
	"github.com/trellis/trellis/internal/load/gitops"
)

// beforeHelm4 matches the versions of Flux before 2.8, and the ranges that stay below it.
var beforeHelm4 = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[~=v ]*(0\.|2\.[0-7](\.|$))|<\s*v?2\.([0-7]\b|8(\.0)?$)`)
})

// wayOf returns how helm-controller applies a release: on the server's side, unless something in sight says otherwise.
func wayOf(release gitops.Object, cluster gitops.Cluster) apply.Way {
	spec := release.Root.Get("spec")
	install := spec.Get("install", "serverSideApply")
	upgrade := spec.Get("upgrade", "serverSideApply").Str()
	optsOut := install.IsSet() && !install.True() || upgrade == "disabled"
	// The beta versions of the API were gone by the time that Flux had Helm 4.
	isBeta := strings.Contains(release.Root.Get("apiVersion").Str(), "beta")
	if optsOut || isBeta || !install.True() && behavesAsHelm3(cluster) {
		return apply.Way{Tool: apply.Helm, Method: apply.Direct}
	}
	return apply.Way{Tool: apply.Helm, Method: apply.ServerSide}
}

func behavesAsHelm3(cluster gitops.Cluster) bool {
	controller, _ := cluster.Find(gitops.ID{Group: "apps", Kind: "Deployment", Name: "helm-controller"})
	instance, _ := cluster.Find(gitops.ID{Group: "fluxcd.controlplane.io", Kind: "FluxInstance", Name: "flux"})
	return beforeHelm4().MatchString(controller.Root.Get("metadata", "labels", "app.kubernetes.io/version").Str()) ||
		beforeHelm4().MatchString(instance.Root.Get("spec", "distribution", "version").Str()) ||
		keepsOldDefaults(controller.Root) || keepsOldDefaults(instance.Root)
}

func keepsOldDefaults(value *tree.Node) bool {
	if value == nil {
		return false
	}
	return strings.Contains(value.Text, "UseHelm3Defaults=true") ||
		slices.ContainsFunc(value.Children, func(child tree.Node) bool { return keepsOldDefaults(&child) })
}
