package manifest

import (
	"math"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
)

// podOwner is what the object around a pod spec changes about its rules.
type podOwner struct {
	// bare marks a Pod, which gets more defaults and checks than a template.
	bare bool
	// statefulSet marks an owner that overwrites the host name and adds a volume for each of its claims.
	statefulSet bool
	claims      []corev1.PersistentVolumeClaim
}

// podScope is what a container is checked against.
type podScope struct {
	*corev1.PodSpec
	podOwner
	volumes        map[string]*corev1.VolumeSource
	resourceClaims set[string]
}

func (s *podScope) runsOn(os corev1.OSName) bool {
	return s.OS != nil && s.OS.Name == os
}

// containers calls visit for each init container and each container, with the name of its list and its index there.
func (s *podScope) containers(visit func(list string, index int, container *corev1.Container)) {
	for i := range s.Containers {
		visit("containers", i, &s.Containers[i])
	}
	for i := range s.InitContainers {
		visit("initContainers", i, &s.InitContainers[i])
	}
}

func (v *validator) pod(pod *corev1.Pod) {
	v.podAnnotations(top("metadata").child("annotations"), pod.Annotations, &pod.Spec, true)
	v.podSpec(top("spec"), &pod.Spec, podOwner{bare: true})
	v.forbid(top("spec").child("nodeName"), pod.Spec.NodeName != "" && len(pod.Spec.SchedulingGates) > 0,
		"while there are schedulingGates").restsOn("schedulingGates")
}

func (v *validator) podTemplate(p *place, template *corev1.PodTemplateSpec) {
	v.templateMetadata(p.child("metadata"), template)
	v.podSpec(p.child("spec"), &template.Spec, podOwner{})
}

func (v *validator) templateMetadata(p *place, template *corev1.PodTemplateSpec) {
	v.labelsAndAnnotations(p, template)
	v.podAnnotations(p.child("annotations"), template.Annotations, &template.Spec, false)
}

func (v *validator) podAnnotations(p *place, annotations map[string]string, spec *corev1.PodSpec, bare bool) {
	var containers map[string]*corev1.Container
	for key, value := range annotations {
		switch name, isAppArmor := strings.CutPrefix(key, corev1.DeprecatedAppArmorBetaContainerAnnotationKeyPrefix); {
		case isAppArmor:
			if containers == nil {
				containers = containersByName(spec)
			}
			v.appArmorAnnotation(p.key(key), value, containers[name], spec, bare)
		case key == corev1.SeccompPodAnnotationKey || strings.HasPrefix(key, corev1.SeccompContainerAnnotationKeyPrefix):
			if value != corev1.DeprecatedSeccompProfileDockerDefault && !isProfileAnnotation(value) {
				v.invalid(p.key(key), value, "must be runtime/default, unconfined or localhost/PROFILE")
			}
		case key == corev1.PodDeletionCost:
			if _, err := strconv.ParseInt(value, 10, 32); err != nil || value[0] == '+' || value[0] == '0' && value != "0" {
				v.invalid(p.key(key), value, "must be an integer of 32 bits")
			}
		}
	}
}

func isProfileAnnotation(value string) bool {
	return value == "runtime/default" || value == "unconfined" || strings.HasPrefix(value, "localhost/")
}

func (v *validator) appArmorAnnotation(
	p *place, value string, container *corev1.Container, spec *corev1.PodSpec, bare bool,
) {
	if container == nil {
		v.invalid(p, nil, "must end with the name of one of the containers or initContainers in the spec").
			restsOn("spec", "containers", "initContainers")
		return
	}
	var profile *corev1.AppArmorProfile
	if container.SecurityContext != nil {
		profile = container.SecurityContext.AppArmorProfile
	}
	// In a Pod the annotation becomes the container's own profile, and so overrides the pod's.
	if profile == nil && spec.SecurityContext != nil && !bare {
		profile = spec.SecurityContext.AppArmorProfile
	}
	if value != "" && !isProfileAnnotation(value) {
		v.invalid(p, value, "must be runtime/default, unconfined or localhost/PROFILE")
	} else if want := annotationFor(profile); want != "" && value != want {
		v.invalid(p, value, "must agree with the appArmorProfile, which means "+want).restsOn("appArmorProfile")
	}
}

func annotationFor(profile *corev1.AppArmorProfile) string {
	switch {
	case profile == nil:
	case profile.Type == corev1.AppArmorProfileTypeRuntimeDefault:
		return "runtime/default"
	case profile.Type == corev1.AppArmorProfileTypeUnconfined:
		return "unconfined"
	case profile.LocalhostProfile != nil:
		return "localhost/" + *profile.LocalhostProfile
	}
	return ""
}

func containersByName(spec *corev1.PodSpec) map[string]*corev1.Container {
	byName := map[string]*corev1.Container{}
	(&podScope{PodSpec: spec}).containers(func(_ string, _ int, container *corev1.Container) {
		byName[container.Name] = container
	})
	return byName
}

func (v *validator) podSpec(p *place, spec *corev1.PodSpec, owner podOwner) {
	scope := &podScope{PodSpec: spec, podOwner: owner}
	v.volumes(p.child("volumes"), scope)
	v.resourceClaims(p.child("resourceClaims"), scope)
	v.containers(p, scope)
	v.podResources(p, scope)
	v.podSecurity(p, scope)
	v.scheduling(p, scope)
	v.podNaming(p, scope)
	v.podDNS(p, spec)
	v.forbid(p.child("ephemeralContainers"), len(spec.EphemeralContainers) > 0,
		"in a manifest; kubectl debug adds them to a running pod")
	oneOfIfSet(v, p.child("restartPolicy"), spec.RestartPolicy, "Always", "OnFailure", "Never")
	betweenIfSet(v, p.child("activeDeadlineSeconds"), spec.ActiveDeadlineSeconds, 1, math.MaxInt32)
	if spec.ServiceAccountName != "" {
		v.text(p.child("serviceAccountName"), spec.ServiceAccountName, dnsSubdomain)
	} else {
		v.textIfSet(p.child("serviceAccount"), spec.DeprecatedServiceAccount, dnsSubdomain)
	}
	v.textIfPresent(p.child("runtimeClassName"), spec.RuntimeClassName, dnsSubdomain)
	if spec.OS != nil {
		oneOf(v, p.child("os").child("name"), spec.OS.Name, "linux", "windows")
	}
	for i, gate := range spec.ReadinessGates {
		v.text(p.child("readinessGates").item(i).child("conditionType"), string(gate.ConditionType), qualifiedName)
	}
}

func (v *validator) resourceClaims(list *place, scope *podScope) {
	const enabledSince = 34
	if v.minor < enabledSince || len(scope.ResourceClaims) == 0 {
		return
	}
	scope.resourceClaims = set[string]{}
	for i, claim := range scope.ResourceClaims {
		p := list.item(i)
		v.uniqueText(p.child("name"), claim.Name, dnsLabel, scope.resourceClaims)
		if (claim.ResourceClaimName == nil) == (claim.ResourceClaimTemplateName == nil) {
			v.invalid(p, nil, "needs exactly one of resourceClaimName and resourceClaimTemplateName").
				restsOn("resourceClaimName", "resourceClaimTemplateName")
		}
		v.textIfPresent(p.child("resourceClaimName"), claim.ResourceClaimName, dnsSubdomain)
		v.textIfPresent(p.child("resourceClaimTemplateName"), claim.ResourceClaimTemplateName, dnsSubdomain)
	}
}

func (v *validator) podNaming(p *place, scope *podScope) {
	if !scope.statefulSet {
		v.textIfSet(p.child("hostname"), scope.Hostname, dnsLabel)
		v.textIfSet(p.child("subdomain"), scope.Subdomain, dnsLabel)
	}
	const overrideSince = 35
	if override := scope.HostnameOverride; override != nil && v.minor >= overrideSince {
		v.textIfPresent(p.child("hostnameOverride"), override, dnsSubdomain)
		v.textIfSet(p.child("hostnameOverride"), *override, func(name string) string { return longerThan(name, 64) })
		v.forbid(p.child("hostnameOverride"), scope.HostNetwork || isTrue(scope.SetHostnameAsFQDN),
			"with hostNetwork or setHostnameAsFQDN").restsOn("hostNetwork", "setHostnameAsFQDN")
	}
	for i, alias := range scope.HostAliases {
		v.text(p.child("hostAliases").item(i).child("ip"), alias.IP, v.ipAddress)
		v.texts(p.child("hostAliases").item(i).child("hostnames"), alias.Hostnames, dnsSubdomain)
	}
}

func (v *validator) podDNS(pod *place, spec *corev1.PodSpec) {
	oneOfIfSet(v, pod.child("dnsPolicy"), spec.DNSPolicy, "ClusterFirst", "ClusterFirstWithHostNet", "Default", "None")
	p := pod.child("dnsConfig")
	config := spec.DNSConfig
	if config == nil {
		if spec.DNSPolicy == corev1.DNSNone {
			v.missing(p, "is required when dnsPolicy is None").restsOn("dnsPolicy")
		}
		return
	}
	if spec.DNSPolicy == corev1.DNSNone && len(config.Nameservers) == 0 {
		v.missing(p.child("nameservers"), "is required when dnsPolicy is None").restsOn("dnsPolicy")
	}
	v.atMostItems(p.child("nameservers"), len(config.Nameservers), 3)
	v.texts(p.child("nameservers"), config.Nameservers, v.ipAddress)
	v.atMostItems(p.child("searches"), len(config.Searches), 32)
	if len(strings.Join(config.Searches, " ")) > 2048 {
		v.invalid(p.child("searches"), nil, "may hold at most 2048 characters")
	}
	v.texts(p.child("searches"), config.Searches, v.searchDomain)
	for i, option := range config.Options {
		v.require(p.child("options").item(i).child("name"), option.Name != "")
	}
}

func (v *validator) searchDomain(value string) string {
	const relaxedSince = 33
	domain := strings.TrimSuffix(value, ".")
	if v.minor >= relaxedSince && (domain == "" || len(validation.IsDNS1123SubdomainWithUnderscore(domain)) == 0) {
		return ""
	}
	return dnsSubdomain(domain)
}
