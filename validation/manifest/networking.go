package manifest

import (
	"cmp"
	"strings"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	netutils "k8s.io/utils/net"
)

func (v *validator) ingress(ingress *networkingv1.Ingress) {
	p := top("spec")
	spec := &ingress.Spec
	if spec.DefaultBackend != nil {
		v.backend(p.child("defaultBackend"), spec.DefaultBackend)
	} else if len(spec.Rules) == 0 {
		v.missing(p, "needs rules or a defaultBackend").restsOn("rules", "defaultBackend")
	}
	v.textIfPresent(p.child("ingressClassName"), spec.IngressClassName, dnsSubdomain)
	const classAnnotation = "kubernetes.io/ingress.class"
	class, annotated := ingress.Annotations[classAnnotation]
	if annotated && class != valueOr(spec.IngressClassName, class) {
		v.invalid(top("metadata").child("annotations").key(classAnnotation), class, "must equal ingressClassName").
			restsOn("ingressClassName")
	}
	for i, tls := range spec.TLS {
		v.texts(p.child("tls").item(i).child("hosts"), tls.Hosts, wildcardSubdomain)
		v.textIfSet(p.child("tls").item(i).child("secretName"), tls.SecretName, dnsSubdomain)
	}
	for i, rule := range spec.Rules {
		p := p.child("rules").item(i)
		v.textIfSet(p.child("host"), rule.Host, ingressHost)
		if rule.HTTP == nil {
			continue
		}
		paths := p.child("http").child("paths")
		v.require(paths, len(rule.HTTP.Paths) > 0)
		for i := range rule.HTTP.Paths {
			v.ingressPath(paths.item(i), &rule.HTTP.Paths[i])
		}
	}
}

func ingressHost(value string) string {
	if netutils.ParseIPSloppy(value) != nil {
		return "must be a DNS name, not an IP address"
	}
	return wildcardSubdomain(value)
}

func (v *validator) ingressPath(p *place, path *networkingv1.HTTPIngressPath) {
	v.backend(p.child("backend"), &path.Backend)
	switch kind := valueOr(path.PathType, ""); {
	case !oneOf(v, p.child("pathType"), kind, "Prefix", "Exact", "ImplementationSpecific"):
	case kind == networkingv1.PathTypeImplementationSpecific:
		v.textIfSet(p.child("path"), path.Path, absolutePath)
	default:
		v.text(p.child("path"), path.Path, cleanURLPath)
	}
}

func cleanURLPath(value string) string {
	for _, sequence := range [...]string{"//", "/./", "/../", "%2f", "%2F"} {
		if strings.Contains(value, sequence) {
			return "may not contain " + sequence
		}
	}
	if strings.HasSuffix(value, "/.") || strings.HasSuffix(value, "/..") {
		return "may not end with /. or /.."
	}
	return absolutePath(value)
}

func (v *validator) backend(p *place, backend *networkingv1.IngressBackend) {
	v.exactlyOne(p, backend, "service", "resource")
	if resource := backend.Resource; resource != nil {
		v.typedReference(p.child("resource"), resource.APIGroup, resource.Kind, resource.Name)
	}
	if backend.Service == nil {
		return
	}
	v.text(p.child("service").child("name"), backend.Service.Name, v.serviceName())
	port := backend.Service.Port
	switch p := p.child("service").child("port"); {
	case (port.Name == "") == (port.Number == 0):
		v.invalid(p, nil, "needs exactly one of name and number").restsOn("name", "number")
	case port.Name != "":
		v.text(p.child("name"), port.Name, portName)
	default:
		v.portNumber(p.child("number"), port.Number)
	}
}

func (v *validator) typedReference(p *place, group *string, kind, name string) {
	v.textIfPresent(p.child("apiGroup"), group, dnsSubdomain)
	v.text(p.child("kind"), kind, pathSegment)
	v.text(p.child("name"), name, pathSegment)
}

func (v *validator) ingressClass(spec *place, class *networkingv1.IngressClassSpec) {
	v.text(spec.child("controller"), class.Controller, func(name string) string {
		return cmp.Or(domainPrefixedPath(name), longerThan(name, 250))
	})
	if class.Parameters == nil {
		return
	}
	p := spec.child("parameters")
	parameters := class.Parameters
	v.typedReference(p, parameters.APIGroup, parameters.Kind, parameters.Name)
	switch scope := valueOr(parameters.Scope, "Cluster"); {
	case !oneOf(v, p.child("scope"), scope, "Cluster", "Namespace"):
	case scope == "Cluster":
		v.forbid(p.child("namespace"), parameters.Namespace != nil, "unless scope is Namespace").restsOn("scope")
	default:
		v.text(p.child("namespace"), valueOr(parameters.Namespace, ""), dnsLabel)
	}
}

func (v *validator) networkPolicy(p *place, spec *networkingv1.NetworkPolicySpec) {
	v.labelSelector(p.child("podSelector"), &spec.PodSelector)
	v.atMostItems(p.child("policyTypes"), len(spec.PolicyTypes), 2)
	for i, kind := range spec.PolicyTypes {
		oneOf(v, p.child("policyTypes").item(i), kind, "Ingress", "Egress")
	}
	for i, rule := range spec.Ingress {
		v.policyPorts(p.child("ingress").item(i).child("ports"), rule.Ports)
		v.peers(p.child("ingress").item(i).child("from"), rule.From)
	}
	for i, rule := range spec.Egress {
		v.policyPorts(p.child("egress").item(i).child("ports"), rule.Ports)
		v.peers(p.child("egress").item(i).child("to"), rule.To)
	}
}

func (v *validator) policyPorts(list *place, ports []networkingv1.NetworkPolicyPort) {
	for i, port := range ports {
		p := list.item(i)
		oneOfIfPresent(v, p.child("protocol"), port.Protocol, "TCP", "UDP", "SCTP")
		switch {
		case port.Port != nil && !v.portNumberOrName(p.child("port"), *port.Port), port.EndPort == nil:
		case port.Port == nil || port.Port.Type == intstr.String:
			v.forbid(p.child("endPort"), true, "unless port is a number").restsOn("port")
		case v.portNumber(p.child("endPort"), *port.EndPort) && *port.EndPort < port.Port.IntVal:
			v.invalid(p.child("endPort"), *port.EndPort, "must be at least port").restsOn("port")
		}
	}
}

func (v *validator) peers(list *place, peers []networkingv1.NetworkPolicyPeer) {
	for i, peer := range peers {
		p := list.item(i)
		selects := peer.PodSelector != nil || peer.NamespaceSelector != nil
		v.labelSelector(p.child("podSelector"), peer.PodSelector)
		v.labelSelector(p.child("namespaceSelector"), peer.NamespaceSelector)
		if peer.IPBlock != nil {
			v.forbid(p.child("ipBlock"), selects, "in the same item as a selector")
			v.ipBlock(p.child("ipBlock"), peer.IPBlock)
		} else if !selects {
			v.missing(p, "needs a podSelector, a namespaceSelector or an ipBlock").
				restsOn("podSelector", "namespaceSelector", "ipBlock")
		}
	}
}

func (v *validator) ipBlock(p *place, block *networkingv1.IPBlock) {
	if !v.text(p.child("cidr"), block.CIDR, v.cidr) {
		return
	}
	_, whole, _ := netutils.ParseCIDRSloppy(block.CIDR)
	wholeBits, _ := whole.Mask.Size()
	for i, except := range block.Except {
		if !v.text(p.child("except").item(i), except, v.cidr) {
			continue
		}
		_, part, _ := netutils.ParseCIDRSloppy(except)
		if partBits, _ := part.Mask.Size(); !whole.Contains(part.IP) || partBits <= wholeBits {
			v.invalid(p.child("except").item(i), except, "must be a smaller range inside cidr").restsOn("cidr")
		}
	}
}
