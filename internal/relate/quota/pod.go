package quota

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	resourcehelper "k8s.io/component-helpers/resource"
	"k8s.io/utils/ptr"
)

const (
	// podLevelSince is the first release that by default keeps a pod's own resources.
	podLevelSince = 34
	// latePodDefaultsSince is the first that completes them after the LimitRanges have had their turn, and not before.
	latePodDefaultsSince = 37
)

// podSpec is a [Pod] that is unpacked.
type podSpec struct {
	// containers has the init containers first.
	containers []container
	// own are the resources of the pod as a whole.
	own           []amount
	priorityClass string

	hasDeadline, looksAcrossNamespaces, completesLate bool
}

type container struct {
	name              string
	amounts           []amount
	isInit, isSidecar bool
}

// ReadPod returns the empty one if a quantity cannot be reckoned with.
func ReadPod(spec *corev1.PodSpec, kubernetesMinor int) Pod {
	pod := &podSpec{
		containers:            make([]container, 0, len(spec.InitContainers)+len(spec.Containers)),
		priorityClass:         spec.PriorityClassName,
		hasDeadline:           spec.ActiveDeadlineSeconds != nil,
		looksAcrossNamespaces: looksAcrossNamespaces(spec.Affinity),
		completesLate:         kubernetesMinor >= latePodDefaultsSince,
	}
	for list, written := range [...][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range written {
			amounts, ok := amountsOf(&written[i].Resources)
			if !ok {
				return ""
			}
			restarts := ptr.Deref(written[i].RestartPolicy, "") == corev1.ContainerRestartPolicyAlways
			pod.containers = append(pod.containers, container{written[i].Name, amounts, list == 0, list == 0 && restarts})
		}
	}
	if spec.Resources != nil && kubernetesMinor >= podLevelSince {
		var ok bool
		if pod.own, ok = amountsOf(spec.Resources); !ok {
			return ""
		}
	}
	return pod.packed()
}

func looksAcrossNamespaces(affinity *corev1.Affinity) bool {
	if affinity == nil {
		return false
	}
	var terms []corev1.PodAffinityTerm
	for _, sort := range [...]*corev1.PodAffinity{affinity.PodAffinity, (*corev1.PodAffinity)(affinity.PodAntiAffinity)} {
		if sort == nil {
			continue
		}
		terms = append(terms, sort.RequiredDuringSchedulingIgnoredDuringExecution...)
		for _, weighted := range sort.PreferredDuringSchedulingIgnoredDuringExecution {
			terms = append(terms, weighted.PodAffinityTerm)
		}
	}
	return slices.ContainsFunc(terms, func(term corev1.PodAffinityTerm) bool {
		return len(term.Namespaces) > 0 || term.NamespaceSelector != nil
	})
}

// Admitted is a pod with the values that the server and the LimitRanges fill in.
type Admitted struct {
	*podSpec
	// all has the resources of each container, in the order of containers. They share their maps with whole.
	all   []corev1.ResourceRequirements
	whole corev1.Pod
	// suppliers has the LimitRange that has filled in a resource.
	suppliers map[corev1.ResourceName]*Range
	// unsure are the resources whose values cannot be told. Nothing is said of them.
	unsure map[corev1.ResourceName]bool
}

// Admit fills in the pod's values. A LimitRange that is not among the given ones may supply the doubtful resources.
func (p Pod) Admit(ranges []*Range, doubtful []corev1.ResourceName) *Admitted {
	a := &Admitted{
		podSpec: p.unpacked(), suppliers: map[corev1.ResourceName]*Range{}, unsure: map[corev1.ResourceName]bool{},
	}
	spec := &a.whole.Spec
	for _, written := range a.containers {
		made := corev1.Container{Name: written.name, Resources: requirementsOf(written.amounts)}
		fill(made.Resources.Requests, made.Resources.Limits)
		a.all = append(a.all, made.Resources)
		if written.isSidecar {
			made.RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
		}
		if written.isInit {
			spec.InitContainers = append(spec.InitContainers, made)
		} else {
			spec.Containers = append(spec.Containers, made)
		}
	}
	if len(a.own) > 0 {
		spec.Resources = new(requirementsOf(a.own))
		a.completeOwnHugePages()
	}
	if spec.Resources != nil && !a.completesLate && len(spec.Resources.Limits) > 0 {
		a.completeOwnRequests()
	}
	for _, resources := range a.all {
		a.takeDefaults(resources.Limits, ranges, func(r *Range) corev1.ResourceList { return r.defaultLimits })
		a.takeDefaults(resources.Requests, ranges, func(r *Range) corev1.ResourceList { return r.defaultRequests })
	}
	for _, name := range doubtful {
		isSupplied := slices.ContainsFunc(ranges, func(r *Range) bool { return has(r.defaultRequests, name) })
		a.unsure[name] = a.unsure[name] || !isSupplied && !a.allHaveLimit(name)
	}
	if spec.Resources != nil && a.completesLate {
		a.completeOwnRequests()
		a.completeOwnLimits()
	}
	return a
}

// takeDefaults notes where two LimitRanges disagree, since the server takes them in no fixed order.
func (a *Admitted) takeDefaults(list corev1.ResourceList, ranges []*Range, of func(*Range) corev1.ResourceList) {
	taken := corev1.ResourceList{}
	for _, r := range ranges {
		for name, quantity := range of(r) {
			earlier, isTaken := taken[name]
			switch {
			case has(list, name):
			case !isTaken:
				taken[name] = quantity
				a.suppliers[name] = r
			case !earlier.Equal(quantity):
				a.unsure[name] = true
			}
		}
	}
	fill(list, taken)
}

func (a *Admitted) allHaveLimit(name corev1.ResourceName) bool {
	return !slices.ContainsFunc(a.all, func(c corev1.ResourceRequirements) bool { return !has(c.Limits, name) })
}

// completeOwnHugePages gives the pod its containers' limits for the huge pages that it does not ask for itself.
func (a *Admitted) completeOwnHugePages() {
	own := a.whole.Spec.Resources
	for name, sum := range resourcehelper.AggregateContainerLimits(&a.whole, resourcehelper.PodResourcesOptions{}) {
		if isHugePages(name) && !has(own.Requests, name) && !has(own.Limits, name) {
			own.Limits[name] = sum
		}
	}
}

// completeOwnRequests takes what the containers ask for together, and else the pod's limit.
func (a *Admitted) completeOwnRequests() {
	own := a.whole.Spec.Resources
	for name, sum := range resourcehelper.AggregateContainerRequests(&a.whole, resourcehelper.PodResourcesOptions{}) {
		if !has(own.Requests, name) && slices.Contains(computeResources, name) {
			own.Requests[name] = sum
		}
	}
	fill(own.Requests, own.Limits)
}

func (a *Admitted) completeOwnLimits() {
	own := a.whole.Spec.Resources
	sums := resourcehelper.AggregateContainerLimits(&a.whole, resourcehelper.PodResourcesOptions{})
	for name, request := range own.Requests {
		if has(own.Limits, name) || !a.allHaveLimit(name) {
			continue
		}
		own.Limits[name] = sums[name]
		if request.Cmp(sums[name]) > 0 {
			own.Limits[name] = request
		}
	}
}

// total returns what the pod as a whole asks for and may use.
func (a *Admitted) total() corev1.ResourceRequirements {
	return corev1.ResourceRequirements{
		Requests: resourcehelper.PodRequests(&a.whole, resourcehelper.PodResourcesOptions{}),
		Limits:   resourcehelper.PodLimits(&a.whole, resourcehelper.PodResourcesOptions{}),
	}
}

// TookDefaults reports whether a LimitRange has filled in anything.
func (a *Admitted) TookDefaults() bool {
	return len(a.suppliers) > 0
}

// Requests says which requests a running container has.
type Requests struct {
	Name      string                `json:"name"`
	Resources []corev1.ResourceName `json:"requests,omitempty"`
}

// Requests lists them for the containers that run as long as the pod does. Those of the pod as a whole are returned
// only if it has some of its own.
func (a *Admitted) Requests() (containers []Requests, whole []corev1.ResourceName) {
	for i, c := range a.containers {
		if !c.isInit || c.isSidecar {
			containers = append(containers, Requests{c.name, sortedNames(a.all[i].Requests)})
		}
	}
	if len(a.own) > 0 {
		whole = sortedNames(a.total().Requests)
	}
	return containers, whole
}
