package validation

import (
	"net"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/trellis/trellis/apis/component"
	"github.com/trellis/trellis/apis/gardenlet"
)

func handlers(r *component.Report, path *field.Path, list []gardenlet.ExposureClassHandler) {
	seen := map[string]bool{}
	for i, handler := range list {
		entry := path.Index(i)
		name, namespace := handler.Name, *handler.SNI.Ingress.Namespace
		namespaceWorks := len(validation.IsDNS1123Label(namespace)) == 0
		derived := namespace == gardenlet.HandlerNamespacePrefix+name
		switch {
		case len(validation.IsDNS1123Label(name)) > 0:
			r.Refuse(entry.Child("name"), name, "must be a DNS label")
		case seen[name]:
			r.Add(component.Suspicious, entry.Child("name"), name,
				"repeats that of an earlier handler, and Shoots use only the first")
		case derived && !namespaceWorks:
			r.Add(component.Harmful, entry.Child("name"), name,
				"has more than %d characters, so the namespace named after it is too long and the Seed never reconciles; "+
					"shorten it, or set sni.ingress.namespace",
				validation.DNS1123LabelMaxLength-len(gardenlet.HandlerNamespacePrefix))
		}
		seen[name] = true
		if !derived && !namespaceWorks {
			r.Add(component.Harmful, entry.Child("sni", "ingress", "namespace"), namespace,
				"is not a DNS label, so the namespace cannot be created and the Seed never reconciles")
		}
		if class := handler.LoadBalancerService.Class; class != nil && len(validation.IsQualifiedName(*class)) > 0 {
			r.Refuse(entry.Child("loadBalancerService", "class"), *class, "must be a name such as example.com/internal")
		}
		externalIP(r, entry.Child("sni", "ingress"), handler.SNI.Ingress)
	}
}

func externalIP(r *component.Report, path *field.Path, ingress *gardenlet.SNIIngress) {
	if address := ingress.ServiceExternalIP; address != nil && net.ParseIP(*address) == nil {
		r.Refuse(path.Child("serviceExternalIP"), *address, "must be an IP address")
	}
}
