package manifest

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
)

func isObjectCount(name corev1.ResourceName) bool {
	switch name {
	case "pods", "services", "services.nodeports", "services.loadbalancers", "replicationcontrollers",
		"resourcequotas", "secrets", "configmaps", "persistentvolumeclaims":
		return true
	}
	return false
}

func isCompute(name corev1.ResourceName) bool {
	switch name {
	case "cpu", "memory", "requests.cpu", "requests.memory", "limits.cpu", "limits.memory":
		return true
	}
	return false
}

func isStandardQuota(name corev1.ResourceName) bool {
	switch name {
	case "requests.storage", "ephemeral-storage", "requests.ephemeral-storage", "limits.ephemeral-storage":
		return true
	}
	return isCompute(name) || isObjectCount(name) || isHugePages(name) ||
		strings.HasPrefix(string(name), corev1.ResourceRequestsHugePagesPrefix)
}

func quotaResourceName(value string) string {
	if !strings.Contains(value, "/") && !isStandardQuota(corev1.ResourceName(value)) {
		return "must be a resource that quotas know, such as requests.cpu, pods or count/deployments.apps"
	}
	return qualifiedName(value)
}

func anyResourceName(value string) string {
	if value == string(corev1.ResourceStorage) || quotaResourceName(value) == "" {
		return ""
	}
	return "must be a standard resource such as cpu, memory or storage, or a name with a domain"
}

func (v *validator) resourceQuota(p *place, spec *corev1.ResourceQuotaSpec) {
	v.resourceList(p.child("hard"), spec.Hard, quotaResourceName)
	scopes := set[corev1.ResourceQuotaScope]{}
	for i, scope := range spec.Scopes {
		v.quotaScope(p.child("scopes").item(i), scope, spec.Hard, scopes)
	}
	if spec.ScopeSelector == nil {
		return
	}
	clear(scopes)
	for i, requirement := range spec.ScopeSelector.MatchExpressions {
		p := p.child("scopeSelector").child("matchExpressions").item(i)
		v.quotaScope(p.child("scopeName"), requirement.ScopeName, spec.Hard, scopes)
		operators := []string{"In", "NotIn", "Exists", "DoesNotExist"}
		switch requirement.ScopeName {
		case "Terminating", "NotTerminating", "BestEffort", "NotBestEffort", "CrossNamespacePodAffinity":
			operators = []string{"Exists"}
		}
		if oneOf(v, p.child("operator"), requirement.Operator, operators...) {
			v.operands(p.child("values"), string(requirement.Operator), len(requirement.Values))
		}
	}
}

func (v *validator) quotaScope(
	p *place, scope corev1.ResourceQuotaScope, hard corev1.ResourceList, earlier set[corev1.ResourceQuotaScope],
) {
	known := oneOf(v, p, scope, "Terminating", "NotTerminating", "BestEffort", "NotBestEffort", "PriorityClass",
		"CrossNamespacePodAffinity", "VolumeAttributesClass")
	if !known || !earlier.add(scope) {
		return
	}
	opposite, negated := strings.CutPrefix(string(scope), "Not")
	if !negated {
		opposite = "Not" + opposite
	}
	if earlier.has(corev1.ResourceQuotaScope(opposite)) {
		v.invalid(p, string(scope), "contradicts "+opposite)
	}
	for name := range hard {
		if isStandardQuota(name) && !scopeCovers(scope, name) {
			v.invalid(p, string(scope), "cannot limit the "+string(name)+" under hard").restsOn("hard")
		}
	}
}

func scopeCovers(scope corev1.ResourceQuotaScope, name corev1.ResourceName) bool {
	if scope == corev1.ResourceQuotaScopeVolumeAttributesClass {
		return name == corev1.ResourcePersistentVolumeClaims || name == corev1.ResourceRequestsStorage
	}
	return name == corev1.ResourcePods || isCompute(name) && scope != corev1.ResourceQuotaScopeBestEffort
}

func (v *validator) limitRange(list *place, limits []corev1.LimitRangeItem) {
	types := set[corev1.LimitType]{}
	for i := range limits {
		p := list.item(i)
		limit := &limits[i]
		custom := strings.Contains(string(limit.Type), "/") && qualifiedName(string(limit.Type)) == ""
		known := custom || oneOf(v, p.child("type"), limit.Type, "Container", "Pod", "PersistentVolumeClaim")
		if known && !types.add(limit.Type) {
			v.duplicate(p.child("type"), string(limit.Type))
		}
		name := anyResourceName
		switch limit.Type {
		case corev1.LimitTypeContainer:
			name = containerResourceName
		case corev1.LimitTypePod:
			name = containerResourceName
			v.forbid(p.child("default"), len(limit.Default) > 0, "when type is Pod").restsOn("type")
			v.forbid(p.child("defaultRequest"), len(limit.DefaultRequest) > 0, "when type is Pod").restsOn("type")
		case corev1.LimitTypePersistentVolumeClaim:
			_, hasMin := limit.Min[corev1.ResourceStorage]
			if _, hasMax := limit.Max[corev1.ResourceStorage]; !hasMin && !hasMax {
				v.missing(p, "needs storage under min or max when type is PersistentVolumeClaim").
					restsOn("storage", "min", "max", "type")
			}
		}
		v.limitOrder(p, limit, name)
	}
}

// limitOrder checks that min, defaultRequest, default and max never fall, in that order.
func (v *validator) limitOrder(p *place, limit *corev1.LimitRangeItem, checkName format) {
	bounds := [...]struct {
		name    string
		amounts corev1.ResourceList
	}{{"min", limit.Min}, {"defaultRequest", limit.DefaultRequest}, {"default", limit.Default}, {"max", limit.Max}}
	for i, lower := range bounds {
		for name, amount := range lower.amounts {
			if complaint := checkName(string(name)); complaint != "" {
				v.invalid(p.child(lower.name).key(string(name)), nil, complaint)
			}
			for _, upper := range bounds[i+1:] {
				if most, found := upper.amounts[name]; found && exceeds(amount, most) {
					v.invalid(p.child(lower.name).key(string(name)), spelt(amount),
						"must be at most the "+spelt(most)+" under "+upper.name).restsOn(upper.name)
					break
				}
			}
		}
	}
	for name, ratio := range limit.MaxLimitRequestRatio {
		if complaint := checkName(string(name)); complaint != "" {
			v.invalid(p.child("maxLimitRequestRatio").key(string(name)), nil, complaint)
		} else if rounded(ratio).CmpInt64(1) < 0 {
			v.invalid(p.child("maxLimitRequestRatio").key(string(name)), spelt(ratio), "must be at least 1")
		}
	}
}
