// Package quota does the arithmetic of the API server's admission by LimitRanges and ResourceQuotas.
package quota

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// amount is a request or a limit.
type amount struct {
	name corev1.ResourceName
	// milli is exact, since the server rounds up to thousandths.
	milli   int64
	isLimit bool
}

// inMilli reports false for a quantity that is negative, which validation refuses, or that has too many thousandths.
func inMilli(quantity resource.Quantity) (int64, bool) {
	return quantity.MilliValue(), quantity.Sign() >= 0 && quantity.CmpInt64(resource.MaxMilliValue) <= 0
}

func amountsOf(written *corev1.ResourceRequirements) (amounts []amount, ok bool) {
	amounts = make([]amount, 0, len(written.Requests)+len(written.Limits))
	for i, list := range [...]corev1.ResourceList{written.Requests, written.Limits} {
		for name, quantity := range list {
			milli, ok := inMilli(quantity)
			if !ok {
				return nil, false
			}
			amounts = append(amounts, amount{name: name, milli: milli, isLimit: i == 1})
		}
	}
	// The same pod is packed the same way.
	slices.SortStableFunc(amounts, func(a, b amount) int { return cmp.Compare(a.name, b.name) })
	return amounts, true
}

func requirementsOf(amounts []amount) corev1.ResourceRequirements {
	all := corev1.ResourceRequirements{Requests: corev1.ResourceList{}, Limits: corev1.ResourceList{}}
	for _, a := range amounts {
		list := all.Requests
		if a.isLimit {
			list = all.Limits
		}
		list[a.name] = *resource.NewMilliQuantity(a.milli, resource.DecimalSI)
	}
	return all
}

// rounded returns a copy of the list as the server stores it.
func rounded(list corev1.ResourceList) corev1.ResourceList {
	stored := make(corev1.ResourceList, len(list))
	for name, quantity := range list {
		quantity = quantity.DeepCopy()
		quantity.RoundUp(resource.Milli)
		stored[name] = quantity
	}
	return stored
}

// fill gives a list the entries that it lacks.
func fill(list, from corev1.ResourceList) {
	for name, quantity := range from {
		if !has(list, name) {
			list[name] = quantity
		}
	}
}

func has(list corev1.ResourceList, name corev1.ResourceName) bool {
	_, found := list[name]
	return found
}

func sortedNames(list corev1.ResourceList) []corev1.ResourceName {
	return slices.Sorted(maps.Keys(list))
}

// Add adds some times the usage to a total.
func Add(total, usage corev1.ResourceList, times int32) {
	for name, quantity := range usage {
		sum := quantity.DeepCopy()
		sum.Mul(int64(times))
		sum.Add(total[name])
		total[name] = sum
	}
}

// spell writes a quantity in decimal units or, for bytes, in binary ones if that is shorter.
func spell(name corev1.ResourceName, quantity resource.Quantity) string {
	in := func(format resource.Format) string {
		var respelt resource.Quantity
		respelt.Add(quantity)
		respelt.Format = format
		return respelt.String()
	}
	decimal := in(resource.DecimalSI)
	if binary := in(resource.BinarySI); len(binary) <= len(decimal) && !strings.HasSuffix(string(name), "cpu") {
		return binary
	}
	return decimal
}

func isHugePages(name corev1.ResourceName) bool {
	return strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix)
}

// isExtended reports whether the resource is a device's or another that Kubernetes itself does not know.
func isExtended(name corev1.ResourceName) bool {
	return strings.Contains(string(name), "/") && !strings.Contains(string(name), corev1.ResourceDefaultNamespacePrefix)
}
