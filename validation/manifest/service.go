package manifest

import (
	"cmp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

func (v *validator) serviceName() format {
	const digitFirstSince = 36
	if v.minor >= digitFirstSince {
		return dnsLabel
	}
	return dns1035Label
}

func (v *validator) service(service *corev1.Service) {
	p := top("spec")
	spec := &service.Spec
	v.servicePorts(p.child("ports"), spec)
	v.labels(p.child("selector"), spec.Selector)
	v.texts(p.child("externalIPs"), spec.ExternalIPs, v.routableAddress)
	oneOfIfSet(v, p.child("sessionAffinity"), spec.SessionAffinity, "None", "ClientIP")
	config := spec.SessionAffinityConfig
	if spec.SessionAffinity == corev1.ServiceAffinityClientIP && config != nil && config.ClientIP != nil {
		betweenIfSet(v, p.child("sessionAffinityConfig").child("clientIP").child("timeoutSeconds"),
			config.ClientIP.TimeoutSeconds, 1, 86400)
	}
	oneOfIfPresent(v, p.child("internalTrafficPolicy"), spec.InternalTrafficPolicy, "Cluster", "Local")
	switch {
	case v.minor >= 34:
		oneOfIfPresent(v, p.child("trafficDistribution"), spec.TrafficDistribution,
			"PreferSameZone", "PreferSameNode", "PreferClose")
	case v.minor >= 31:
		oneOfIfPresent(v, p.child("trafficDistribution"), spec.TrafficDistribution, "PreferClose")
	}
	mode, hasMode := service.Annotations[corev1.AnnotationTopologyMode]
	hints, hasHints := service.Annotations[corev1.DeprecatedAnnotationTopologyAwareHints]
	if hasMode && hasHints && mode != hints {
		v.invalid(top("metadata").child("annotations").key(corev1.AnnotationTopologyMode), mode,
			"must equal "+corev1.DeprecatedAnnotationTopologyAwareHints)
	}
	if !oneOfIfSet(v, p.child("type"), spec.Type, "ClusterIP", "NodePort", "LoadBalancer", "ExternalName") {
		return
	}
	v.externalTraffic(p, spec)
	v.loadBalancer(p, service)
	if spec.Type != corev1.ServiceTypeExternalName {
		v.clusterAddresses(p, spec)
		return
	}
	const condition = "when type is ExternalName"
	v.text(p.child("externalName"), strings.TrimSuffix(spec.ExternalName, "."), dnsSubdomain)
	v.forbid(p.child("clusterIP"), spec.ClusterIP != "", condition).restsOn("type")
	v.forbid(p.child("clusterIPs"), len(spec.ClusterIPs) > 0, condition).restsOn("type")
	v.forbid(p.child("ipFamilies"), len(spec.IPFamilies) > 0, condition).restsOn("type")
	v.forbid(p.child("ipFamilyPolicy"), spec.IPFamilyPolicy != nil, condition).restsOn("type")
}

type protocolPort struct {
	protocol corev1.Protocol
	port     int32
}

func (v *validator) servicePorts(list *place, spec *corev1.ServiceSpec) {
	if len(spec.Ports) == 0 && spec.ClusterIP != corev1.ClusterIPNone && spec.Type != corev1.ServiceTypeExternalName {
		v.missing(list, "is required unless clusterIP is None or type is ExternalName").restsOn("clusterIP", "type")
	}
	names := set[string]{}
	ports := set[protocolPort]{}
	nodePorts := map[int32]int32{}
	for i, port := range spec.Ports {
		p := list.item(i)
		protocol := cmp.Or(port.Protocol, corev1.ProtocolTCP)
		v.servicePortName(p.child("name"), port.Name, len(spec.Ports), names)
		v.protocol(p.child("protocol"), port.Protocol)
		v.textIfPresent(p.child("appProtocol"), port.AppProtocol, qualifiedName)
		if v.portNumberOrName(p.child("port"), intstr.FromInt32(port.Port)) && !ports.add(protocolPort{protocol, port.Port}) {
			v.invalid(p, nil, "repeats the port and protocol of an earlier item").restsOn("port", "protocol")
		}
		if port.TargetPort.IntVal != 0 || port.TargetPort.StrVal != "" {
			v.portNumberOrName(p.child("targetPort"), port.TargetPort)
		}
		// Each cluster has its own range of node ports.
		switch owner, taken := nodePorts[port.NodePort]; {
		case port.NodePort == 0:
		case spec.Type == "" || spec.Type == corev1.ServiceTypeClusterIP:
			v.forbid(p.child("nodePort"), true, "when type is ClusterIP").restsOn("type")
		case taken && owner != port.Port && spec.Type != corev1.ServiceTypeExternalName:
			v.invalid(p.child("nodePort"), port.NodePort, "must be unique unless port is the same too").restsOn("port")
		default:
			nodePorts[port.NodePort] = port.Port
		}
	}
}

func (v *validator) servicePortName(p *place, name string, ports int, seen set[string]) {
	if name != "" {
		v.uniqueText(p, name, dnsLabel, seen)
	} else if ports > 1 {
		v.missing(p, "is required when there is more than one port")
	}
}

func (v *validator) externalTraffic(p *place, spec *corev1.ServiceSpec) {
	balanced := spec.Type == corev1.ServiceTypeLoadBalancer
	external := balanced || spec.Type == corev1.ServiceTypeNodePort ||
		spec.Type != corev1.ServiceTypeExternalName && len(spec.ExternalIPs) > 0
	if !external {
		v.forbid(p.child("externalTrafficPolicy"), spec.ExternalTrafficPolicy != "",
			"unless type is NodePort or LoadBalancer, or there are externalIPs").restsOn("type", "externalIPs")
	} else if !oneOfIfSet(v, p.child("externalTrafficPolicy"), spec.ExternalTrafficPolicy, "Cluster", "Local") {
		return
	}
	if spec.HealthCheckNodePort != 0 && v.portNumber(p.child("healthCheckNodePort"), spec.HealthCheckNodePort) {
		v.forbid(p.child("healthCheckNodePort"),
			!balanced || spec.ExternalTrafficPolicy != corev1.ServiceExternalTrafficPolicyLocal,
			"unless type is LoadBalancer and externalTrafficPolicy is Local").restsOn("type", "externalTrafficPolicy")
	}
}

func (v *validator) loadBalancer(p *place, service *corev1.Service) {
	spec := &service.Spec
	ranges, annotated := service.Annotations[corev1.AnnotationLoadBalancerSourceRangesKey]
	annotated = annotated && len(spec.LoadBalancerSourceRanges) == 0
	annotation := top("metadata").child("annotations").key(corev1.AnnotationLoadBalancerSourceRangesKey)
	if spec.Type != corev1.ServiceTypeLoadBalancer {
		const condition = "unless type is LoadBalancer"
		v.forbid(p.child("loadBalancerSourceRanges"), len(spec.LoadBalancerSourceRanges) > 0, condition).restsOn("type")
		v.forbid(annotation, annotated, condition).restsOn("type")
		v.forbid(p.child("allocateLoadBalancerNodePorts"), spec.AllocateLoadBalancerNodePorts != nil, condition).
			restsOn("type")
		v.forbid(p.child("loadBalancerClass"), spec.LoadBalancerClass != nil, condition).restsOn("type")
		return
	}
	v.textIfPresent(p.child("loadBalancerClass"), spec.LoadBalancerClass, qualifiedName)
	for i, network := range spec.LoadBalancerSourceRanges {
		v.text(p.child("loadBalancerSourceRanges").item(i), strings.TrimSpace(network), v.cidr)
	}
	if annotated && strings.TrimSpace(ranges) != "" {
		for network := range strings.SplitSeq(ranges, ",") {
			v.text(annotation, strings.TrimSpace(network), v.cidr)
		}
	}
}

func (v *validator) clusterAddresses(p *place, spec *corev1.ServiceSpec) {
	oneOfIfPresent(v, p.child("ipFamilyPolicy"), spec.IPFamilyPolicy, "SingleStack", "PreferDualStack", "RequireDualStack")
	families := set[corev1.IPFamily]{}
	for i, family := range spec.IPFamilies {
		if oneOf(v, p.child("ipFamilies").item(i), family, "IPv4", "IPv6") && !families.add(family) {
			v.duplicate(p.child("ipFamilies").item(i), string(family))
		}
	}
	headless := spec.ClusterIP == corev1.ClusterIPNone
	addresses := p.child("clusterIPs")
	// A headless Service without a selector is dual-stack by default.
	singleStack := valueOr(spec.IPFamilyPolicy, "") == corev1.IPFamilyPolicySingleStack ||
		spec.IPFamilyPolicy == nil && (!headless || len(spec.Selector) > 0)
	if singleStack && (len(families) > 1 || len(spec.ClusterIPs) > 1) {
		v.invalid(p.child("ipFamilyPolicy"), nil,
			"must be PreferDualStack or RequireDualStack for two ipFamilies or clusterIPs").restsOn("ipFamilies", "clusterIPs")
	}
	switch {
	case len(spec.ClusterIPs) > 0 && spec.ClusterIPs[0] != spec.ClusterIP:
		v.invalid(addresses, nil, "must start with the value of clusterIP").restsOn("clusterIP")
	case headless && (spec.Type == corev1.ServiceTypeLoadBalancer || spec.Type == corev1.ServiceTypeNodePort):
		v.invalid(addresses.item(0), corev1.ClusterIPNone,
			"is not allowed when type is "+string(spec.Type)+"; remove clusterIP").restsOn("type", "clusterIP")
	case headless:
		v.atMostItems(addresses, len(spec.ClusterIPs), 1)
	case v.textIfSet(p.child("clusterIP"), spec.ClusterIP, v.ipAddress):
		v.atMostItems(addresses, len(spec.ClusterIPs), 2)
		v.texts(addresses, spec.ClusterIPs, v.ipAddress)
		if len(spec.ClusterIPs) == 2 && isIPv6(spec.ClusterIPs[0]) == isIPv6(spec.ClusterIPs[1]) {
			v.invalid(addresses, nil, "may have only one address of each family")
		}
		if spec.ClusterIP != "" && len(families) > 0 &&
			isIPv6(spec.ClusterIP) != (spec.IPFamilies[0] == corev1.IPv6Protocol) {
			v.invalid(p.child("clusterIP"), spec.ClusterIP, "must be of the first of the ipFamilies").restsOn("ipFamilies")
		}
	}
}

func (v *validator) endpoints(endpoints *corev1.Endpoints) { //nolint:staticcheck // Deprecated, and still served.
	for i, subset := range endpoints.Subsets {
		p := top("subsets").item(i)
		if len(subset.Addresses)+len(subset.NotReadyAddresses) == 0 {
			v.missing(p, "needs addresses or notReadyAddresses").restsOn("addresses", "notReadyAddresses")
		}
		v.endpointAddresses(p.child("addresses"), subset.Addresses)
		v.endpointAddresses(p.child("notReadyAddresses"), subset.NotReadyAddresses)
		for i, port := range subset.Ports {
			p := p.child("ports").item(i)
			v.servicePortName(p.child("name"), port.Name, len(subset.Ports), set[string]{})
			v.portNumber(p.child("port"), port.Port)
			v.protocol(p.child("protocol"), port.Protocol)
			v.textIfPresent(p.child("appProtocol"), port.AppProtocol, qualifiedName)
		}
	}
}

func (v *validator) endpointAddresses(list *place, addresses []corev1.EndpointAddress) {
	for i, address := range addresses {
		v.text(list.item(i).child("ip"), address.IP, v.routableAddress)
		v.textIfSet(list.item(i).child("hostname"), address.Hostname, dnsLabel)
		v.textIfPresent(list.item(i).child("nodeName"), address.NodeName, dnsSubdomain)
	}
}

func (v *validator) endpointSlice(slice *discoveryv1.EndpointSlice) {
	address := anyText
	if oneOf(v, top("addressType"), slice.AddressType, "IPv4", "IPv6", "FQDN") &&
		slice.AddressType != discoveryv1.AddressTypeFQDN {
		address = func(value string) string {
			if isIPv6(value) != (slice.AddressType == discoveryv1.AddressTypeIPv6) {
				return "must be of the addressType"
			}
			return v.routableAddress(value)
		}
	}
	v.atMostItems(top("endpoints"), len(slice.Endpoints), 1000)
	for i, endpoint := range slice.Endpoints {
		p := top("endpoints").item(i)
		v.require(p.child("addresses"), len(endpoint.Addresses) > 0)
		v.texts(p.child("addresses"), endpoint.Addresses, address)
		v.textIfPresent(p.child("hostname"), endpoint.Hostname, dnsLabel)
		v.textIfPresent(p.child("nodeName"), endpoint.NodeName, dnsSubdomain)
	}
	names := set[string]{}
	for i, port := range slice.Ports {
		p := top("ports").item(i)
		name := valueOr(port.Name, "")
		if v.textIfSet(p.child("name"), name, dnsLabel) && !names.add(name) {
			v.duplicate(p.child("name"), name)
		}
		oneOfIfPresent(v, p.child("protocol"), port.Protocol, "TCP", "UDP", "SCTP")
		v.textIfPresent(p.child("appProtocol"), port.AppProtocol, qualifiedName)
	}
}
