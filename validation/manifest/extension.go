package manifest

import (
	"cmp"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiregistrationv1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"
)

// customResourceDefinition checks all but the insides of the schemas.
func (v *validator) customResourceDefinition(crd *apiextensionsv1.CustomResourceDefinition) {
	p := top("spec")
	spec := &crd.Spec
	hasGroup := v.text(p.child("group"), spec.Group, customGroup)
	hasPlural := v.text(p.child("names").child("plural"), spec.Names.Plural, dns1035Label)
	want := spec.Names.Plural + "." + spec.Group
	if hasGroup && hasPlural && crd.Name != want && dnsSubdomain(crd.Name) == "" {
		v.invalid(top("metadata").child("name"), crd.Name, "must be the plural, a dot and the group: "+want).
			restsOn("plural", "group")
	}
	if domain := "." + spec.Group; strings.HasSuffix(domain, ".k8s.io") || strings.HasSuffix(domain, ".kubernetes.io") {
		if crd.Annotations[apiextensionsv1.KubeAPIApprovedAnnotation] == "" {
			v.missing(top("metadata").child("annotations").key(apiextensionsv1.KubeAPIApprovedAnnotation),
				"is required for a group of Kubernetes' own").restsOn("group")
		}
	}
	v.customNames(p.child("names"), &spec.Names)
	oneOf(v, p.child("scope"), spec.Scope, "Namespaced", "Cluster")
	v.forbid(p.child("preserveUnknownFields"), spec.PreserveUnknownFields,
		"to true; use x-kubernetes-preserve-unknown-fields in the schema")
	names := set[string]{}
	stored := 0
	for i := range spec.Versions {
		p := p.child("versions").item(i)
		version := &spec.Versions[i]
		v.uniqueText(p.child("name"), version.Name, dns1035Label, names)
		v.customVersion(p, version)
		if version.Storage {
			stored++
		}
	}
	if stored != 1 {
		v.invalid(p.child("versions"), nil, "must have exactly one version with storage set to true").restsOn("storage")
	}
	if spec.Conversion != nil {
		v.conversion(p.child("conversion"), spec.Conversion)
	}
}

func customGroup(value string) string {
	if !strings.Contains(value, ".") {
		return "must be a domain with a dot"
	}
	return dnsSubdomain(value)
}

func kindName(value string) string {
	if dns1035Label(strings.ToLower(value)) != "" {
		return "must be at most 63 letters, digits and '-', and start with a letter"
	}
	return ""
}

func (v *validator) customNames(p *place, names *apiextensionsv1.CustomResourceDefinitionNames) {
	v.textIfSet(p.child("singular"), names.Singular, dns1035Label)
	v.texts(p.child("shortNames"), names.ShortNames, dns1035Label)
	v.texts(p.child("categories"), names.Categories, dns1035Label)
	v.textIfSet(p.child("listKind"), names.ListKind, kindName)
	if v.text(p.child("kind"), names.Kind, kindName) && names.ListKind == names.Kind {
		v.invalid(p.child("listKind"), names.ListKind, "must differ from kind").restsOn("kind")
	}
}

func (v *validator) customVersion(p *place, version *apiextensionsv1.CustomResourceDefinitionVersion) {
	v.require(p.child("schema").child("openAPIV3Schema"), version.Schema != nil && version.Schema.OpenAPIV3Schema != nil)
	v.forbid(p.child("deprecationWarning"), version.DeprecationWarning != nil && !version.Deprecated,
		"unless deprecated is true").restsOn("deprecated")
	for i, column := range version.AdditionalPrinterColumns {
		p := p.child("additionalPrinterColumns").item(i)
		v.require(p.child("name"), column.Name != "")
		oneOf(v, p.child("type"), column.Type, "string", "integer", "number", "boolean", "date")
		oneOfIfSet(v, p.child("format"), column.Format,
			"int32", "int64", "float", "double", "byte", "date", "date-time", "password")
		v.text(p.child("jsonPath"), column.JSONPath, startsWith("."))
	}
	if version.Subresources != nil && version.Subresources.Scale != nil {
		p := p.child("subresources").child("scale")
		scale := version.Subresources.Scale
		v.text(p.child("specReplicasPath"), scale.SpecReplicasPath, startsWith(".spec."))
		v.text(p.child("statusReplicasPath"), scale.StatusReplicasPath, startsWith(".status."))
	}
}

func startsWith(prefix string) format {
	return func(value string) string {
		if !strings.HasPrefix(value, prefix) {
			return "must start with '" + prefix + "'"
		}
		return ""
	}
}

func (v *validator) conversion(p *place, conversion *apiextensionsv1.CustomResourceConversion) {
	hook := p.child("webhook")
	settings := valueOr(conversion.Webhook, apiextensionsv1.WebhookConversion{})
	switch {
	case !oneOf(v, p.child("strategy"), conversion.Strategy, "None", "Webhook"):
	case conversion.Strategy == apiextensionsv1.NoneConverter:
		v.forbid(hook, settings.ClientConfig != nil || len(settings.ConversionReviewVersions) > 0,
			"unless strategy is Webhook").restsOn("strategy")
	case v.require(hook.child("clientConfig"), settings.ClientConfig != nil):
		v.reviewVersions(hook.child("conversionReviewVersions"), settings.ConversionReviewVersions)
		v.webhookClient(hook.child("clientConfig"), settings.ClientConfig.URL,
			(*admissionv1.ServiceReference)(settings.ClientConfig.Service))
	}
}

func (v *validator) apiService(service *apiregistrationv1.APIService) {
	p := top("spec")
	spec := &service.Spec
	// Only the core group has no name.
	hasGroup := spec.Group == "" && spec.Version == "v1" || v.text(p.child("group"), spec.Group, dnsSubdomain)
	hasVersion := v.text(p.child("version"), spec.Version, dns1035Label)
	want := spec.Version + "." + spec.Group
	if hasGroup && hasVersion && cmp.Or(service.Name, want) != want && pathSegment(service.Name) == "" {
		v.invalid(top("metadata").child("name"), service.Name, "must be the version, a dot and the group: "+want).
			restsOn("version", "group")
	}
	between(v, p.child("groupPriorityMinimum"), spec.GroupPriorityMinimum, 1, 20000)
	between(v, p.child("versionPriority"), spec.VersionPriority, 1, 1000)
	if spec.Service == nil {
		v.forbid(p.child("caBundle"), len(spec.CABundle) > 0, "without a service").restsOn("service")
		v.forbid(p.child("insecureSkipTLSVerify"), spec.InsecureSkipTLSVerify, "without a service").restsOn("service")
		return
	}
	v.require(p.child("service").child("name"), spec.Service.Name != "")
	v.require(p.child("service").child("namespace"), spec.Service.Namespace != "")
	v.portNumber(p.child("service").child("port"), valueOr(spec.Service.Port, 443))
	v.forbid(p.child("insecureSkipTLSVerify"), spec.InsecureSkipTLSVerify && len(spec.CABundle) > 0,
		"together with caBundle").restsOn("caBundle")
}
