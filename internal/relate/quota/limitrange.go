package quota

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	resourcehelper "k8s.io/component-helpers/resource"
)

// Range is a LimitRange as the server stores it.
type Range struct {
	name                           string
	bounds                         []bound
	defaultRequests, defaultLimits corev1.ResourceList
}

// bound is one minimum, maximum or ratio.
type bound struct {
	on       corev1.LimitType
	reason   Reason
	resource corev1.ResourceName
	quantity resource.Quantity
}

// ReadRange follows the API's defaults: a maximum becomes the default limit, and that or a minimum the request.
func ReadRange(written *corev1.LimitRange) *Range {
	r := &Range{name: written.Name, defaultRequests: corev1.ResourceList{}, defaultLimits: corev1.ResourceList{}}
	for _, item := range written.Spec.Limits {
		r.addBounds(item.Type, Min, rounded(item.Min))
		r.addBounds(item.Type, Max, rounded(item.Max))
		r.addBounds(item.Type, Ratio, rounded(item.MaxLimitRequestRatio))
		if item.Type != corev1.LimitTypeContainer {
			continue
		}
		limits := rounded(item.Default)
		fill(limits, rounded(item.Max))
		requests := rounded(item.DefaultRequest)
		fill(requests, limits)
		fill(requests, rounded(item.Min))
		maps.Copy(r.defaultLimits, limits)
		maps.Copy(r.defaultRequests, requests)
	}
	return r
}

// DefaultRequests lists the resources for which a container gets a request.
func (r *Range) DefaultRequests() []corev1.ResourceName {
	return sortedNames(r.defaultRequests)
}

func (r *Range) addBounds(on corev1.LimitType, reason Reason, list corev1.ResourceList) {
	for _, name := range sortedNames(list) {
		r.bounds = append(r.bounds, bound{on, reason, name, list[name]})
	}
}

// breaches returns the first for each resource.
func breaches(ranges []*Range, on corev1.LimitType, values corev1.ResourceRequirements) (found []Breach) {
	isBreached := map[corev1.ResourceName]bool{}
	for _, r := range ranges {
		for _, b := range r.bounds {
			if b.on != on || isBreached[b.resource] {
				continue
			}
			if reason, field, value := b.test(values); reason != "" {
				isBreached[b.resource] = true
				found = append(found, Breach{
					Range: r.name, Reason: reason, Resource: b.resource, Field: field, Value: value, Bound: b.String(),
				})
			}
		}
	}
	return found
}

func (b bound) String() string {
	if b.reason == Ratio {
		return fmt.Sprint(float64(b.quantity.MilliValue()) / 1000)
	}
	return spell(b.resource, b.quantity)
}

// test returns no reason if the values keep to the bound.
func (b bound) test(values corev1.ResourceRequirements) (reason Reason, field, value string) {
	asked, hasRequest := values.Requests[b.resource]
	most, hasLimit := values.Limits[b.resource]
	isClaim := b.on == corev1.LimitTypePersistentVolumeClaim
	beyond := map[Reason]int{Min: -1, Max: 1}[b.reason]
	switch {
	case b.reason == Ratio && isClaim:
		return "", "", ""
	case b.reason == Ratio:
		return b.testRatio(asked, most)
	case !hasRequest && (b.reason == Min || isClaim):
		return Unset, request, ""
	case hasRequest && asked.Cmp(b.quantity) == beyond && (b.reason == Min || most.Cmp(b.quantity) != beyond):
		return b.reason, request, spell(b.resource, asked)
	case hasLimit && most.Cmp(b.quantity) == beyond:
		return b.reason, limit, spell(b.resource, most)
	case !hasLimit && b.reason == Max && !isClaim:
		return Unset, limit, ""
	default:
		return "", "", ""
	}
}

// testRatio divides in floating point as the server does, so that both round alike.
func (b bound) testRatio(asked, most resource.Quantity) (reason Reason, field, value string) {
	switch {
	case most.IsZero():
		return Unset, limit, ""
	case asked.IsZero():
		return Unset, request, ""
	}
	ratio := float64(most.MilliValue()) / float64(asked.MilliValue())
	if ratio*1000 > float64(b.quantity.MilliValue()) {
		return Ratio, limit, fmt.Sprintf("%.4g", ratio)
	}
	return "", "", ""
}

// Breaches returns the causes for which the LimitRanges have the pod refused.
// The pod as a whole is judged only on resources in which no container is at fault.
func (a *Admitted) Breaches(ranges []*Range) (found []Breach) {
	isSettled := maps.Clone(a.unsure)
	for i, resources := range a.all {
		own := append(breaches(ranges, corev1.LimitTypeContainer, resources), a.misfitDefaults(i)...)
		for _, breach := range firstOfEach(own, a.unsure) {
			breach.Written = breach.Reason != DefaultLimit && a.containers[i].writes(breach)
			found = append(found, a.placed(breach, i))
			isSettled[breach.Resource] = true
		}
	}
	whole := append(a.crowdedOwnValues(), breaches(ranges, corev1.LimitTypePod, a.total())...)
	for _, breach := range firstOfEach(whole, isSettled) {
		breach.Written = !slices.ContainsFunc(a.containers, func(c container) bool { return !c.writes(breach) })
		found = append(found, a.placed(breach, -1))
	}
	return found
}

// firstOfEach keeps one breach for each resource that is not left out.
func firstOfEach(all []Breach, leftOut map[corev1.ResourceName]bool) []Breach {
	isSeen := map[corev1.ResourceName]bool{}
	return slices.DeleteFunc(all, func(b Breach) bool {
		isDropped := leftOut[b.Resource] || isSeen[b.Resource]
		isSeen[b.Resource] = true
		return isDropped
	})
}

// misfitDefaults finds the requests of a container that validation refuses once the defaults are in.
func (a *Admitted) misfitDefaults(index int) (found []Breach) {
	resources := a.all[index]
	for _, name := range sortedNames(resources.Requests) {
		supplier := a.suppliers[name]
		if supplier == nil || a.containers[index].writes(Breach{Resource: name, Field: limit}) {
			continue
		}
		asked := resources.Requests[name]
		most, hasLimit := resources.Limits[name]
		mustEqual := isExtended(name) || isHugePages(name)
		switch {
		case !hasLimit && mustEqual:
			found = append(found, Breach{Range: supplier.name, Reason: Unset, Resource: name, Field: limit})
		case hasLimit && (asked.Cmp(most) > 0 || mustEqual && !asked.Equal(most)):
			found = append(found, Breach{
				Range: supplier.name, Reason: DefaultLimit, Resource: name, Field: request,
				Value: spell(name, asked), Bound: spell(name, most),
			})
		}
	}
	return found
}

// crowdedOwnValues finds the pod's own values that the containers' defaults have outgrown.
func (a *Admitted) crowdedOwnValues() (found []Breach) {
	own := a.whole.Spec.Resources
	if own == nil {
		return nil
	}
	sums := resourcehelper.AggregateContainerRequests(&a.whole, resourcehelper.PodResourcesOptions{})
	for _, name := range computeResources {
		supplier := a.suppliers[name]
		if supplier == nil {
			continue
		}
		compare := func(field string, values corev1.ResourceList, needed resource.Quantity) {
			if value, isSet := values[name]; isSet && needed.Cmp(value) > 0 {
				found = append(found, Breach{
					Range: supplier.name, Reason: ContainerDefaults, Resource: name, Field: field,
					Value: spell(name, value), Bound: spell(name, needed),
				})
			}
		}
		compare(request, own.Requests, sums[name])
		compare(limit, own.Limits, sums[name])
		for i := range a.whole.Spec.Containers {
			compare(limit, own.Limits, a.whole.Spec.Containers[i].Resources.Limits[name])
		}
	}
	return found
}
