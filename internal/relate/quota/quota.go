package quota

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/trellis/trellis/internal/core/tree"
)

const (
	requestsPrefix corev1.ResourceName = "requests."
	limitsPrefix   corev1.ResourceName = "limits."
)

var (
	one = *resource.NewQuantity(1, resource.DecimalSI)
	// computeResources are those that a quota makes every container name, and that decide a pod's class of service.
	computeResources = []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory}
)

// Quota is a ResourceQuota.
type Quota struct {
	hard   corev1.ResourceList
	scopes []corev1.ScopedResourceSelectorRequirement
}

// ReadQuota keeps the keys whose values are known.
func ReadQuota(spec *corev1.ResourceQuotaSpec, isKnown func(key string) bool) *Quota {
	q := &Quota{hard: rounded(spec.Hard)}
	for key, quantity := range q.hard {
		if !isKnown(string(key)) || quantity.Sign() < 0 {
			delete(q.hard, key)
		}
	}
	for _, name := range spec.Scopes {
		q.scopes = append(q.scopes, corev1.ScopedResourceSelectorRequirement{
			ScopeName: name, Operator: corev1.ScopeSelectorOpExists,
		})
	}
	if spec.ScopeSelector != nil {
		q.scopes = append(q.scopes, spec.ScopeSelector.MatchExpressions...)
	}
	return q
}

// CountsClaims reports whether every claim counts. The one scope that there is for claims is not followed.
func (q *Quota) CountsClaims() bool {
	return len(q.scopes) == 0
}

// Counts reports whether the pod is in the quota's scopes. That is not sure where the cluster may give the pod a
// priority class or, unless the defaults are settled, a request.
func (q *Quota) Counts(a *Admitted, defaultsAreSettled bool) (counts, sure bool) {
	sure = true
	for _, scope := range q.scopes {
		if !a.isIn(scope) {
			return false, true
		}
		switch scope.ScopeName {
		case corev1.ResourceQuotaScopePriorityClass:
			sure = sure && a.priorityClass != ""
		case corev1.ResourceQuotaScopeBestEffort:
			sure = sure && defaultsAreSettled
		}
	}
	return true, sure
}

func (a *Admitted) isIn(scope corev1.ScopedResourceSelectorRequirement) bool {
	switch scope.ScopeName {
	case corev1.ResourceQuotaScopeTerminating:
		return a.hasDeadline
	case corev1.ResourceQuotaScopeNotTerminating:
		return !a.hasDeadline
	case corev1.ResourceQuotaScopeBestEffort:
		return a.isBestEffort() && !a.unsure[corev1.ResourceCPU] && !a.unsure[corev1.ResourceMemory]
	case corev1.ResourceQuotaScopeNotBestEffort:
		return !a.isBestEffort()
	case corev1.ResourceQuotaScopeCrossNamespacePodAffinity:
		return a.looksAcrossNamespaces
	case corev1.ResourceQuotaScopePriorityClass:
		isListed := a.priorityClass != "" && slices.Contains(scope.Values, a.priorityClass)
		return map[corev1.ScopeSelectorOperator]bool{
			corev1.ScopeSelectorOpIn:           isListed,
			corev1.ScopeSelectorOpNotIn:        !isListed,
			corev1.ScopeSelectorOpExists:       a.priorityClass != "",
			corev1.ScopeSelectorOpDoesNotExist: a.priorityClass == "",
		}[scope.Operator]
	default:
		return false
	}
}

func (a *Admitted) isBestEffort() bool {
	holders := a.all
	if own := a.whole.Spec.Resources; own != nil {
		holders = []corev1.ResourceRequirements{*own}
	}
	return !slices.ContainsFunc(holders, func(r corev1.ResourceRequirements) bool {
		return r.Requests.Cpu().Sign() > 0 || r.Requests.Memory().Sign() > 0 ||
			r.Limits.Cpu().Sign() > 0 || r.Limits.Memory().Sign() > 0
	})
}

// Omission is a container without values that a quota makes it name. The facts show it as it is.
type Omission struct {
	Container string `json:"container"`
	// Path leads from the pod's spec to the container's resources.
	Path     tree.Path             `json:"path"`
	Requests []corev1.ResourceName `json:"requests,omitempty"`
	Limits   []corev1.ResourceName `json:"limits,omitempty"`
}

// Omissions returns them for a pod that counts. One with resources of its own has none.
func (q *Quota) Omissions(a *Admitted) (found []Omission) {
	if len(a.own) > 0 {
		return nil
	}
	for i, resources := range a.all {
		omission := Omission{Container: a.containers[i].name}
		for _, name := range computeResources {
			if a.unsure[name] {
				continue
			}
			if (has(q.hard, name) || has(q.hard, requestsPrefix+name)) && !has(resources.Requests, name) {
				omission.Requests = append(omission.Requests, name)
			}
			if has(q.hard, limitsPrefix+name) && !has(resources.Limits, name) {
				omission.Limits = append(omission.Limits, name)
			}
		}
		if omission.Requests != nil || omission.Limits != nil {
			omission.Path = a.containerPath(i).Child("resources")
			found = append(found, omission)
		}
	}
	return found
}

// Usage returns what one pod takes of a quota, by the quota's keys.
func (a *Admitted) Usage() corev1.ResourceList {
	usage := corev1.ResourceList{corev1.ResourcePods: one, "count/" + corev1.ResourcePods: one}
	isBuiltIn := func(name corev1.ResourceName) bool {
		return slices.Contains(computeResources, name) || name == corev1.ResourceEphemeralStorage
	}
	total := a.total()
	for name, quantity := range total.Requests {
		switch {
		case a.unsure[name]:
		case isBuiltIn(name) || isHugePages(name):
			usage[name] = quantity
			usage[requestsPrefix+name] = quantity
		case isExtended(name):
			usage[requestsPrefix+name] = quantity
		}
	}
	for name, quantity := range total.Limits {
		if isBuiltIn(name) && !a.unsure[name] {
			usage[limitsPrefix+name] = quantity
		}
	}
	return usage
}

// Excess is a key of a quota of which more is needed than there is. The facts show it as it is.
type Excess struct {
	Key    corev1.ResourceName `json:"key"`
	Needed string              `json:"needed"`
	Hard   string              `json:"hard"`
}

// Excesses compares a need with the quota.
func (q *Quota) Excesses(need corev1.ResourceList) (found []Excess) {
	for _, key := range sortedNames(need) {
		needed := need[key]
		if hard, isSet := q.hard[key]; isSet && needed.Cmp(hard) > 0 {
			found = append(found, Excess{Key: key, Needed: spell(key, needed), Hard: spell(key, hard)})
		}
	}
	return found
}
