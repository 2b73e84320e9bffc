package manifest

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

func isHugePages(name corev1.ResourceName) bool {
	return strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix)
}

// isExtended reports whether a resource is defined outside Kubernetes, as a GPU is.
func isExtended(name corev1.ResourceName) bool {
	return strings.Contains(string(name), "/") && !strings.Contains(string(name), corev1.ResourceDefaultNamespacePrefix)
}

func containerResourceName(value string) string {
	switch name := corev1.ResourceName(value); {
	case name == corev1.ResourceCPU || name == corev1.ResourceMemory || name == corev1.ResourceEphemeralStorage:
		return ""
	case !strings.Contains(value, "/") && !isHugePages(name):
		return "must be cpu, memory, ephemeral-storage, hugepages-SIZE, or a name with a domain"
	case isExtended(name) && strings.HasPrefix(value, corev1.DefaultResourceRequestsPrefix):
		return "may not start with 'requests.'"
	}
	return qualifiedName(value)
}

func podResourceName(value string) string {
	name := corev1.ResourceName(value)
	if name != corev1.ResourceCPU && name != corev1.ResourceMemory && !isHugePages(name) {
		return "must be cpu, memory or hugepages-SIZE for a whole pod"
	}
	return ""
}

// rounded returns the amount as the API server stores it, in whole thousandths.
func rounded(amount resource.Quantity) *resource.Quantity {
	amount = amount.DeepCopy()
	amount.RoundUp(resource.Milli)
	return &amount
}

func exceeds(amount, bound resource.Quantity) bool {
	amount = amount.DeepCopy()
	return amount.Cmp(bound.DeepCopy()) > 0 && rounded(amount).Cmp(*rounded(bound)) > 0
}

func spelt(amount resource.Quantity) string {
	return rounded(amount).String()
}

// resourceList checks names and amounts, and reports whether all are valid.
func (v *validator) resourceList(p *place, list corev1.ResourceList, checkName format) bool {
	before := len(v.problems)
	for name, amount := range list {
		switch complaint := checkName(string(name)); {
		case complaint != "":
			v.invalid(p.key(string(name)), nil, complaint)
		case amount.Sign() < 0:
			v.invalid(p.key(string(name)), spelt(amount), "may not be negative")
		case isCounted(name) && rounded(amount).MilliValue()%1000 != 0:
			v.invalid(p.key(string(name)), spelt(amount), "must be a whole number")
		}
	}
	return len(v.problems) == before
}

func isCounted(name corev1.ResourceName) bool {
	return isObjectCount(name) ||
		isExtended(name) && !strings.HasPrefix(string(name), corev1.DefaultResourceRequestsPrefix)
}

func (v *validator) containerResources(p *place, resources *corev1.ResourceRequirements, scope *podScope) {
	v.requirements(p, resources, containerResourceName)
	const claimsSince = 34
	if v.minor < claimsSince {
		return
	}
	seen := set[corev1.ResourceClaim]{}
	for i, claim := range resources.Claims {
		p := p.child("claims").item(i)
		if v.require(p.child("name"), claim.Name != "") && !scope.resourceClaims.has(claim.Name) {
			v.notFound(p.child("name"), claim.Name, "resourceClaims")
		} else if !seen.add(claim) {
			v.duplicate(p.child("name"), claim.Name)
		}
		v.textIfSet(p.child("request"), claim.Request, dnsLabel)
	}
}

func (v *validator) requirements(p *place, resources *corev1.ResourceRequirements, checkName format) {
	limitsAreValid := v.resourceList(p.child("limits"), resources.Limits, checkName)
	if !v.resourceList(p.child("requests"), resources.Requests, checkName) || !limitsAreValid {
		return
	}
	for name, request := range resources.Requests {
		limit, limited := resources.Limits[name]
		exact := isExtended(name) || isHugePages(name)
		switch {
		case exact && !limited:
			v.missing(p.child("limits"), "must have "+string(name)+" too, which cannot be overcommitted")
		case exact && (exceeds(request, limit) || exceeds(limit, request)):
			v.invalidEntry(p.child("requests"), string(name),
				"is "+spelt(request)+", but must equal the "+spelt(limit)+" under limits").restsOn("limits")
		case limited && exceeds(request, limit):
			v.invalidEntry(p.child("requests"), string(name),
				"is "+spelt(request)+", but must be at most the "+spelt(limit)+" under limits").restsOn("limits")
		}
	}
	v.hugePages(p, resources)
}

func (v *validator) hugePages(p *place, resources *corev1.ResourceRequirements) {
	used := false
	for name, amount := range resources.Limits {
		if !isHugePages(name) {
			continue
		}
		used = true
		size, err := resource.ParseQuantity(strings.TrimPrefix(string(name), corev1.ResourceHugePagesPrefix))
		if err != nil || size.Value() <= 0 || rounded(amount).Value()%size.Value() != 0 {
			v.invalid(p.child("limits").key(string(name)), spelt(amount), "must be a multiple of the page size in its name")
		}
	}
	if used && !hasCPUOrMemory(resources.Limits) && !hasCPUOrMemory(resources.Requests) {
		v.invalid(p, nil, "must have cpu or memory beside huge pages").restsOn("cpu", "memory")
	}
}

func hasCPUOrMemory(list corev1.ResourceList) bool {
	_, cpu := list[corev1.ResourceCPU]
	_, memory := list[corev1.ResourceMemory]
	return cpu || memory
}

func (v *validator) podResources(pod *place, scope *podScope) {
	v.resourceList(pod.child("overhead"), scope.Overhead, containerResourceName)
	const enabledSince = 34
	p := pod.child("resources")
	resources := scope.Resources
	if resources == nil || v.minor < enabledSince {
		return
	}
	v.forbidOnWindows(p, scope.runsOn(corev1.Windows))
	v.forbid(p.child("claims"), len(resources.Claims) > 0, "for a whole pod")
	before := len(v.problems)
	v.requirements(p, resources, podResourceName)
	if len(v.problems) > before {
		return
	}
	for name, request := range resources.Requests {
		if needed := scope.peakRequest(name); exceeds(needed, request) {
			v.invalid(p.child("requests").key(string(name)), spelt(request),
				"must be at least the "+spelt(needed)+" that the containers request").restsOn("containers")
		}
	}
	for i := range scope.Containers {
		for name, limit := range scope.Containers[i].Resources.Limits {
			if most, limited := resources.Limits[name]; limited && exceeds(limit, most) {
				v.invalid(pod.child("containers").item(i).child("resources").child("limits").key(string(name)), spelt(limit),
					"must be at most the pod's limit of "+spelt(most))
			}
		}
	}
}

// peakRequest returns the most of a resource that the containers request at any one time.
func (s *podScope) peakRequest(name corev1.ResourceName) resource.Quantity {
	var running, peak resource.Quantity
	for i := range s.InitContainers {
		during := running.DeepCopy()
		during.Add(s.request(&s.InitContainers[i], name))
		if valueOr(s.InitContainers[i].RestartPolicy, "") == corev1.ContainerRestartPolicyAlways {
			running = during.DeepCopy()
		}
		if exceeds(during, peak) {
			peak = during
		}
	}
	for i := range s.Containers {
		running.Add(s.request(&s.Containers[i], name))
	}
	if exceeds(peak, running) {
		return peak
	}
	return running
}

// request allows for a Pod's requests defaulting to its limits, which a template's do not.
func (s *podScope) request(container *corev1.Container, name corev1.ResourceName) resource.Quantity {
	amount, requested := container.Resources.Requests[name]
	if !requested && s.bare {
		amount = container.Resources.Limits[name]
	}
	return amount.DeepCopy()
}
