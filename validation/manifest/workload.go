package manifest

import (
	"fmt"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

func (v *validator) deployment(p *place, spec *appsv1.DeploymentSpec) {
	v.replicaSet(p, &appsv1.ReplicaSetSpec{
		Replicas: spec.Replicas, MinReadySeconds: spec.MinReadySeconds, Selector: spec.Selector, Template: spec.Template,
	})
	atLeastIfSet(v, p.child("revisionHistoryLimit"), spec.RevisionHistoryLimit, 0)
	if deadline := valueOr(spec.ProgressDeadlineSeconds, 600); deadline <= max(spec.MinReadySeconds, 0) {
		v.invalid(p.child("progressDeadlineSeconds"), deadline, "must be greater than minReadySeconds").
			restsOn("minReadySeconds")
	}
	strategy := p.child("strategy")
	rolling := spec.Strategy.RollingUpdate
	if !oneOfIfSet(v, strategy.child("type"), spec.Strategy.Type, "RollingUpdate", "Recreate") || rolling == nil {
		return
	}
	update := strategy.child("rollingUpdate")
	if spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType {
		v.forbid(update, true, "when type is Recreate").restsOn("type")
		return
	}
	quarter := intstr.FromString("25%")
	unavailable := v.share(update.child("maxUnavailable"), valueOr(rolling.MaxUnavailable, quarter))
	if v.countOrPercent(update.child("maxSurge"), valueOr(rolling.MaxSurge, quarter)) == 0 && unavailable == 0 {
		v.invalid(update.child("maxUnavailable"), nil, "may not be 0 when maxSurge is 0").restsOn("maxSurge")
	}
}

func (v *validator) replicaSet(p *place, spec *appsv1.ReplicaSetSpec) {
	atLeastIfSet(v, p.child("replicas"), spec.Replicas, 0)
	atLeast(v, p.child("minReadySeconds"), spec.MinReadySeconds, 0)
	v.longRunning(p, spec.Selector, &spec.Template)
	v.podTemplate(p.child("template"), &spec.Template)
}

func (v *validator) replicationController(p *place, spec *corev1.ReplicationControllerSpec) {
	atLeastIfSet(v, p.child("replicas"), spec.Replicas, 0)
	atLeast(v, p.child("minReadySeconds"), spec.MinReadySeconds, 0)
	if !v.require(p.child("template"), spec.Template != nil) {
		return
	}
	if len(spec.Selector) == 0 && len(spec.Template.Labels) == 0 {
		v.missing(p.child("selector"), "is required when the template has no labels").restsOn("template", "labels")
	}
	v.selectsTemplate(p, &metav1.LabelSelector{MatchLabels: spec.Selector}, spec.Template.Labels)
	v.restartsAlways(p.child("template").child("spec"), &spec.Template.Spec)
	v.podTemplate(p.child("template"), spec.Template)
}

// longRunning checks what all controllers of pods that never finish have in common.
func (v *validator) longRunning(p *place, selector *metav1.LabelSelector, template *corev1.PodTemplateSpec) {
	switch {
	case !v.require(p.child("selector"), selector != nil):
	case isEmpty(selector):
		v.invalid(p.child("selector"), nil, "needs matchLabels or matchExpressions").
			restsOn("matchLabels", "matchExpressions")
	case v.labelSelector(p.child("selector"), selector):
		v.selectsTemplate(p, selector, template.Labels)
	}
	v.restartsAlways(p.child("template").child("spec"), &template.Spec)
}

func (v *validator) selectsTemplate(spec *place, selector *metav1.LabelSelector, labels map[string]string) {
	// A malformed label has an error of its own.
	if key := unmatchedKey(selector, labels); key != "" && labelValue(labels[key]) == "" {
		v.invalid(spec.child("template").child("metadata").child("labels"), nil,
			fmt.Sprintf("must match the selector, and differ from it in %.80q", key)).restsOn("selector", key)
	}
}

func (v *validator) restartsAlways(p *place, spec *corev1.PodSpec) {
	if spec.RestartPolicy == corev1.RestartPolicyNever || spec.RestartPolicy == corev1.RestartPolicyOnFailure {
		oneOf(v, p.child("restartPolicy"), spec.RestartPolicy, "Always")
	}
	v.forbid(p.child("activeDeadlineSeconds"), spec.ActiveDeadlineSeconds != nil, "on pods that are meant to keep running")
}

func (v *validator) daemonSet(p *place, spec *appsv1.DaemonSetSpec) {
	atLeast(v, p.child("minReadySeconds"), spec.MinReadySeconds, 0)
	atLeastIfSet(v, p.child("revisionHistoryLimit"), spec.RevisionHistoryLimit, 0)
	v.longRunning(p, spec.Selector, &spec.Template)
	v.podTemplate(p.child("template"), &spec.Template)
	strategy := p.child("updateStrategy")
	rolling := spec.UpdateStrategy.RollingUpdate
	known := oneOfIfSet(v, strategy.child("type"), spec.UpdateStrategy.Type, "RollingUpdate", "OnDelete")
	if !known || rolling == nil || spec.UpdateStrategy.Type == appsv1.OnDeleteDaemonSetStrategyType {
		return
	}
	update := strategy.child("rollingUpdate")
	unavailable := v.share(update.child("maxUnavailable"), valueOr(rolling.MaxUnavailable, intstr.FromInt32(1)))
	switch surge := v.share(update.child("maxSurge"), valueOr(rolling.MaxSurge, intstr.FromInt32(0))); {
	case surge > 0 && unavailable > 0:
		v.invalid(update.child("maxSurge"), nil, "needs maxUnavailable to be 0").restsOn("maxUnavailable")
	case surge == 0 && unavailable == 0:
		v.invalid(update.child("maxUnavailable"), nil, "may not be 0 when maxSurge is 0").restsOn("maxSurge")
	}
}

func (v *validator) statefulSet(p *place, spec *appsv1.StatefulSetSpec) {
	atLeastIfSet(v, p.child("replicas"), spec.Replicas, 0)
	atLeast(v, p.child("minReadySeconds"), spec.MinReadySeconds, 0)
	oneOfIfSet(v, p.child("podManagementPolicy"), spec.PodManagementPolicy, "OrderedReady", "Parallel")
	if spec.Ordinals != nil {
		atLeast(v, p.child("ordinals").child("start"), spec.Ordinals.Start, 0)
	}
	if policy := spec.PersistentVolumeClaimRetentionPolicy; policy != nil {
		p := p.child("persistentVolumeClaimRetentionPolicy")
		oneOfIfSet(v, p.child("whenDeleted"), policy.WhenDeleted, "Retain", "Delete")
		oneOfIfSet(v, p.child("whenScaled"), policy.WhenScaled, "Retain", "Delete")
	}
	v.statefulSetStrategy(p.child("updateStrategy"), spec.UpdateStrategy)
	v.longRunning(p, spec.Selector, &spec.Template)
	v.templateMetadata(p.child("template").child("metadata"), &spec.Template)
	const (
		serviceNameCheckedSince = 33
		podCheckedSince         = 34
	)
	if v.minor >= serviceNameCheckedSince {
		v.textIfSet(p.child("serviceName"), spec.ServiceName, dnsLabel)
	}
	if v.minor < podCheckedSince {
		return
	}
	v.podSpec(p.child("template").child("spec"), &spec.Template.Spec,
		podOwner{statefulSet: true, claims: spec.VolumeClaimTemplates})
	for i := range spec.VolumeClaimTemplates {
		p := p.child("volumeClaimTemplates").item(i)
		claim := &spec.VolumeClaimTemplates[i]
		v.text(p.child("metadata").child("name"), claim.Name, dnsLabel)
		v.claimSpec(p.child("spec"), &claim.Spec)
	}
}

func (v *validator) statefulSetStrategy(p *place, strategy appsv1.StatefulSetUpdateStrategy) {
	if !oneOfIfSet(v, p.child("type"), strategy.Type, "RollingUpdate", "OnDelete") || strategy.RollingUpdate == nil {
		return
	}
	update := p.child("rollingUpdate")
	v.forbid(update, strategy.Type == appsv1.OnDeleteStatefulSetStrategyType, "when type is OnDelete").restsOn("type")
	atLeastIfSet(v, update.child("partition"), strategy.RollingUpdate.Partition, 0)
	const unavailableSince = 37
	most := strategy.RollingUpdate.MaxUnavailable
	if most != nil && v.minor >= unavailableSince && v.share(update.child("maxUnavailable"), *most) == 0 {
		v.invalid(update.child("maxUnavailable"), nil, "may not be 0")
	}
}

func (v *validator) disruptionBudget(budget *policyv1.PodDisruptionBudget) {
	v.namespaced(budget, pathSegment)
	p := top("spec")
	spec := &budget.Spec
	if spec.MinAvailable != nil && spec.MaxUnavailable != nil {
		v.invalid(p, nil, "may have only one of minAvailable and maxUnavailable").restsOn("minAvailable", "maxUnavailable")
	}
	v.share(p.child("minAvailable"), valueOr(spec.MinAvailable, intstr.IntOrString{}))
	v.share(p.child("maxUnavailable"), valueOr(spec.MaxUnavailable, intstr.IntOrString{}))
	v.labelSelector(p.child("selector"), spec.Selector)
	oneOfIfPresent(v, p.child("unhealthyPodEvictionPolicy"), spec.UnhealthyPodEvictionPolicy,
		"IfHealthyBudget", "AlwaysAllow")
}

// countOrPercent returns the number, with or without its percent sign, or a negative one when the value is invalid.
func (v *validator) countOrPercent(p *place, value intstr.IntOrString) int {
	if value.Type == intstr.Int {
		atLeast(v, p, value.IntVal, 0)
		return int(value.IntVal)
	}
	digits, isPercent := strings.CutSuffix(value.StrVal, "%")
	if !isPercent || digits == "" || strings.Trim(digits, "0123456789") != "" {
		v.invalid(p, value.StrVal, "must be an integer without quotes, or a whole percentage such as 25%")
		return -1
	}
	percent, _ := strconv.Atoi(digits) // Too many digits give the largest int.
	return percent
}

// share is countOrPercent for a part of a whole.
func (v *validator) share(p *place, value intstr.IntOrString) int {
	number := v.countOrPercent(p, value)
	if value.Type == intstr.String && number > 100 {
		v.invalid(p, value.StrVal, "must be at most 100%")
		return -1
	}
	return number
}
