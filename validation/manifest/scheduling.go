package manifest

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func (v *validator) scheduling(p *place, scope *podScope) {
	v.labels(p.child("nodeSelector"), scope.NodeSelector)
	v.textIfSet(p.child("nodeName"), scope.NodeName, dnsSubdomain)
	v.textIfSet(p.child("priorityClassName"), scope.PriorityClassName, dnsSubdomain)
	oneOfIfPresent(v, p.child("preemptionPolicy"), scope.PreemptionPolicy, "PreemptLowerPriority", "Never")
	v.tolerations(p.child("tolerations"), scope.Tolerations)
	v.spread(p.child("topologySpreadConstraints"), scope.TopologySpreadConstraints)
	gates := set[string]{}
	for i, gate := range scope.SchedulingGates {
		v.uniqueText(p.child("schedulingGates").item(i).child("name"), gate.Name, qualifiedName, gates)
	}
	if scope.Affinity == nil {
		return
	}
	affinity := p.child("affinity")
	if nodes := scope.Affinity.NodeAffinity; nodes != nil {
		v.nodeAffinity(affinity.child("nodeAffinity"), nodes)
	}
	if pods := scope.Affinity.PodAffinity; pods != nil {
		v.podAffinity(affinity.child("podAffinity"), pods)
	}
	if pods := scope.Affinity.PodAntiAffinity; pods != nil {
		v.podAffinity(affinity.child("podAntiAffinity"), (*corev1.PodAffinity)(pods))
	}
}

func (v *validator) tolerations(list *place, tolerations []corev1.Toleration) {
	for i, toleration := range tolerations {
		p := list.item(i)
		v.textIfSet(p.child("key"), toleration.Key, qualifiedName)
		switch exists := toleration.Operator == corev1.TolerationOpExists; {
		case !oneOfIfSet(v, p.child("operator"), toleration.Operator, "Equal", "Exists"):
		case exists && toleration.Value != "":
			v.invalid(p.child("operator"), string(toleration.Operator), "takes no value").restsOn("value")
		case !exists && toleration.Key == "":
			v.invalid(p.child("operator"), nil, "must be Exists when key is empty").restsOn("key")
		default:
			v.textIfSet(p.child("value"), toleration.Value, labelValue)
		}
		known := oneOfIfSet(v, p.child("effect"), toleration.Effect, "NoSchedule", "PreferNoSchedule", "NoExecute")
		if known && toleration.TolerationSeconds != nil && toleration.Effect != corev1.TaintEffectNoExecute {
			v.invalid(p.child("effect"), nil, "must be NoExecute when tolerationSeconds is set").restsOn("tolerationSeconds")
		}
	}
}

const (
	requiredTerms  = "requiredDuringSchedulingIgnoredDuringExecution"
	preferredTerms = "preferredDuringSchedulingIgnoredDuringExecution"
)

func (v *validator) nodeAffinity(p *place, affinity *corev1.NodeAffinity) {
	if selector := affinity.RequiredDuringSchedulingIgnoredDuringExecution; selector != nil {
		v.nodeSelector(p.child(requiredTerms), selector)
	}
	for i, term := range affinity.PreferredDuringSchedulingIgnoredDuringExecution {
		between(v, p.child(preferredTerms).item(i).child("weight"), term.Weight, 1, 100)
		v.nodeSelectorTerm(p.child(preferredTerms).item(i).child("preference"), term.Preference, false)
	}
}

func (v *validator) nodeSelector(p *place, selector *corev1.NodeSelector) {
	const valuesCheckedSince = 33
	v.require(p.child("nodeSelectorTerms"), len(selector.NodeSelectorTerms) > 0)
	for i, term := range selector.NodeSelectorTerms {
		v.nodeSelectorTerm(p.child("nodeSelectorTerms").item(i), term, v.minor >= valuesCheckedSince)
	}
}

func (v *validator) nodeSelectorTerm(p *place, term corev1.NodeSelectorTerm, checkValues bool) {
	for i, requirement := range term.MatchExpressions {
		p := p.child("matchExpressions").item(i)
		v.text(p.child("key"), requirement.Key, qualifiedName)
		if oneOf(v, p.child("operator"), requirement.Operator, "In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt") {
			v.operands(p.child("values"), string(requirement.Operator), len(requirement.Values))
		}
		if checkValues {
			v.labelValues(p.child("values"), requirement.Values)
		}
	}
	for i, requirement := range term.MatchFields {
		p := p.child("matchFields").item(i)
		oneOf(v, p.child("key"), requirement.Key, "metadata.name")
		oneOf(v, p.child("operator"), requirement.Operator, "In", "NotIn")
		if len(requirement.Values) != 1 {
			v.missing(p.child("values"), "must have exactly one item")
		}
		v.texts(p.child("values"), requirement.Values, dnsSubdomain)
	}
}

func (v *validator) podAffinity(p *place, affinity *corev1.PodAffinity) {
	for i := range affinity.RequiredDuringSchedulingIgnoredDuringExecution {
		v.podAffinityTerm(p.child(requiredTerms).item(i), &affinity.RequiredDuringSchedulingIgnoredDuringExecution[i])
	}
	for i := range affinity.PreferredDuringSchedulingIgnoredDuringExecution {
		term := &affinity.PreferredDuringSchedulingIgnoredDuringExecution[i]
		between(v, p.child(preferredTerms).item(i).child("weight"), term.Weight, 1, 100)
		v.podAffinityTerm(p.child(preferredTerms).item(i).child("podAffinityTerm"), &term.PodAffinityTerm)
	}
}

func (v *validator) podAffinityTerm(p *place, term *corev1.PodAffinityTerm) {
	v.labelSelector(p.child("labelSelector"), term.LabelSelector)
	v.labelSelector(p.child("namespaceSelector"), term.NamespaceSelector)
	v.texts(p.child("namespaces"), term.Namespaces, dnsLabel)
	v.text(p.child("topologyKey"), term.TopologyKey, qualifiedName)
	const labelKeysSince = 31
	if v.minor < labelKeysSince {
		return
	}
	v.labelKeys(p.child("matchLabelKeys"), term.MatchLabelKeys, term.LabelSelector)
	v.labelKeys(p.child("mismatchLabelKeys"), term.MismatchLabelKeys, term.LabelSelector)
	mismatched := set[string]{}
	for _, key := range term.MismatchLabelKeys {
		mismatched.add(key)
	}
	if i := slices.IndexFunc(term.MatchLabelKeys, mismatched.has); i >= 0 {
		v.invalid(p.child("matchLabelKeys").item(i), term.MatchLabelKeys[i], "may not be in mismatchLabelKeys too").
			restsOn("mismatchLabelKeys")
	}
}

func (v *validator) labelKeys(p *place, keys []string, selector *metav1.LabelSelector) {
	v.forbid(p, len(keys) > 0 && selector == nil, "without a labelSelector").restsOn("labelSelector")
	v.texts(p, keys, qualifiedName)
}

func (v *validator) spread(list *place, constraints []corev1.TopologySpreadConstraint) {
	seen := set[[2]string]{}
	for i := range constraints {
		p := list.item(i)
		constraint := &constraints[i]
		atLeast(v, p.child("maxSkew"), constraint.MaxSkew, 1)
		hasKey := v.require(p.child("topologyKey"), constraint.TopologyKey != "")
		hasAction := oneOf(v, p.child("whenUnsatisfiable"), constraint.WhenUnsatisfiable, "DoNotSchedule", "ScheduleAnyway")
		if hasKey && hasAction && !seen.add([2]string{constraint.TopologyKey, string(constraint.WhenUnsatisfiable)}) {
			v.invalid(p, nil, "repeats the topologyKey and whenUnsatisfiable of an earlier constraint").
				restsOn("topologyKey", "whenUnsatisfiable")
		}
		atLeastIfSet(v, p.child("minDomains"), constraint.MinDomains, 1)
		v.forbid(p.child("minDomains"), constraint.MinDomains != nil && constraint.WhenUnsatisfiable == corev1.ScheduleAnyway,
			"unless whenUnsatisfiable is DoNotSchedule").restsOn("whenUnsatisfiable")
		oneOfIfPresent(v, p.child("nodeAffinityPolicy"), constraint.NodeAffinityPolicy, "Honor", "Ignore")
		oneOfIfPresent(v, p.child("nodeTaintsPolicy"), constraint.NodeTaintsPolicy, "Honor", "Ignore")
		v.labelSelector(p.child("labelSelector"), constraint.LabelSelector)
		v.labelKeys(p.child("matchLabelKeys"), constraint.MatchLabelKeys, constraint.LabelSelector)
		const overlapAllowedSince = 34
		if v.minor < overlapAllowedSince {
			v.keysApartFromSelector(p.child("matchLabelKeys"), constraint.MatchLabelKeys, constraint.LabelSelector)
		}
	}
}

func (v *validator) keysApartFromSelector(p *place, keys []string, selector *metav1.LabelSelector) {
	if len(keys) == 0 || selector == nil {
		return
	}
	selected := set[string]{}
	for _, requirement := range selector.MatchExpressions {
		selected.add(requirement.Key)
	}
	for i, key := range keys {
		if _, matched := selector.MatchLabels[key]; matched || selected.has(key) {
			v.invalid(p.item(i), key, "may not be in the labelSelector too").restsOn("labelSelector")
		}
	}
}
