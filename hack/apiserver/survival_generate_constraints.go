package main

import (
	corev1 "k8s.io/api/core/v1"
)

// addPreferences adds what must make no difference to the worst case.
func (d dice) addPreferences(pod *corev1.PodSpec) {
	term := corev1.PodAffinityTerm{TopologyKey: d.topologyKey(), LabelSelector: selecting(subject)}
	preferred := []corev1.WeightedPodAffinityTerm{{Weight: 100, PodAffinityTerm: term}}
	pod.Affinity.PodAffinity, pod.Affinity.PodAntiAffinity = &corev1.PodAffinity{}, &corev1.PodAntiAffinity{}
	switch d.IntN(8) {
	case 0:
		pod.Affinity.PodAffinity.PreferredDuringSchedulingIgnoredDuringExecution = preferred
	case 1:
		pod.Affinity.PodAntiAffinity.PreferredDuringSchedulingIgnoredDuringExecution = preferred
	}
}

func (d dice) addSpreads(pod *corev1.PodSpec, revisionLabel string) {
	policies := []*corev1.NodeInclusionPolicy{
		nil, nil, new(corev1.NodeInclusionPolicyHonor), new(corev1.NodeInclusionPolicyIgnore),
	}
	for _, key := range []string{corev1.LabelTopologyZone, corev1.LabelHostname} {
		if d.oneIn(2) {
			continue
		}
		spread := corev1.TopologySpreadConstraint{
			TopologyKey: key, MaxSkew: choose[int32](d, 1, 1, 1, 2, 3), WhenUnsatisfiable: corev1.DoNotSchedule,
			LabelSelector: selecting(subject), NodeAffinityPolicy: choose(d, policies...),
			NodeTaintsPolicy: choose(d, policies...),
		}
		switch d.IntN(12) {
		case 0:
			spread.WhenUnsatisfiable = corev1.ScheduleAnyway
		case 1:
			spread.LabelSelector = selecting("nothing")
		case 2, 3:
			spread.MinDomains = new(choose[int32](d, 2, 3, 4))
		}
		if d.oneIn(3) {
			spread.MatchLabelKeys = []string{revisionLabel}
		}
		pod.TopologySpreadConstraints = append(pod.TopologySpreadConstraints, spread)
	}
}

func (d dice) addAffinities(pod *corev1.PodSpec, revisionLabel string) {
	own := func(key string) []corev1.PodAffinityTerm {
		term := corev1.PodAffinityTerm{TopologyKey: key, LabelSelector: selecting(subject)}
		if d.oneIn(4) {
			term.MatchLabelKeys = []string{revisionLabel}
		}
		return []corev1.PodAffinityTerm{term}
	}
	switch d.IntN(12) {
	case 0, 1:
		pod.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution = own(corev1.LabelHostname)
	case 2:
		pod.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution = own(corev1.LabelTopologyZone)
	case 3:
		pod.Containers[0].Ports = hostPorts()
	}
	if d.oneIn(12) {
		pod.Affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution = own(d.topologyKey())
	}
}

func (d dice) addNodeSelection(pod *corev1.PodSpec, zones []string) {
	term := func(operator corev1.NodeSelectorOperator) corev1.NodeSelectorTerm {
		return corev1.NodeSelectorTerm{MatchExpressions: []corev1.NodeSelectorRequirement{
			{Key: corev1.LabelTopologyZone, Operator: operator, Values: []string{choose(d, zones...)}},
		}}
	}
	require := func(terms ...corev1.NodeSelectorTerm) {
		pod.Affinity.NodeAffinity = &corev1.NodeAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{NodeSelectorTerms: terms},
		}
	}
	switch d.IntN(20) {
	case 0:
		pod.NodeSelector = map[string]string{corev1.LabelTopologyZone: choose(d, zones...)}
	case 1:
		pod.NodeSelector = map[string]string{corev1.LabelHostname: "a0"}
	case 2:
		require(term(corev1.NodeSelectorOpNotIn))
	case 3, 4:
		require(term(corev1.NodeSelectorOpIn), term(corev1.NodeSelectorOpIn))
	}
}

// follow ties the pods to the only one of another workload, which no budget selects.
func (d dice) follow(c *setup) {
	c.Neighbour, c.Job, c.DaemonSet = plainDeployment("cart", 1), nil, nil
	for _, budget := range c.Budgets {
		budget.Spec.Selector = selecting(subject)
	}
	pod := &c.template().Spec
	pod.Affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution = []corev1.PodAffinityTerm{
		{TopologyKey: d.topologyKey(), LabelSelector: selecting(c.Neighbour.Name)},
	}
	if d.oneIn(3) {
		pod.Containers[0].Ports = hostPorts()
	}
}

func hostPorts() []corev1.ContainerPort {
	return []corev1.ContainerPort{{ContainerPort: 8080, HostPort: 8080}}
}
