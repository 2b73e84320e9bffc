package source

import (
	"cmp"

	"github.com/trellis/trellis/internal/load/gitops"
)

// DestinationOf names another cluster by what holds its kubeconfig.
func DestinationOf(object gitops.Object) string {
	kubeConfig := object.Root.Get("spec", "kubeConfig")
	name := cmp.Or(kubeConfig.Get("secretRef", "name").Str(), kubeConfig.Get("configMapRef", "name").Str())
	if name == "" {
		return ""
	}
	return object.Namespace + "/" + name
}
