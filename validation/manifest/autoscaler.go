package manifest

import (
	"slices"
	"strings"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

func (v *validator) autoscalerV1(autoscaler *autoscalingv1.HorizontalPodAutoscaler) {
	p := top("spec")
	spec := &autoscaler.Spec
	// This version keeps its other metrics in an annotation, which is not read here.
	_, mayScaleToZero := autoscaler.Annotations["autoscaling.alpha.kubernetes.io/metrics"]
	v.scaleRange(p, autoscalingv2.CrossVersionObjectReference(spec.ScaleTargetRef), spec.MinReplicas, spec.MaxReplicas,
		mayScaleToZero)
	atLeastIfSet(v, p.child("targetCPUUtilizationPercentage"), spec.TargetCPUUtilizationPercentage, 1)
}

func (v *validator) autoscaler(p *place, spec *autoscalingv2.HorizontalPodAutoscalerSpec) {
	mayScaleToZero := slices.ContainsFunc(spec.Metrics, func(metric autoscalingv2.MetricSpec) bool {
		return metric.Type == autoscalingv2.ObjectMetricSourceType || metric.Type == autoscalingv2.ExternalMetricSourceType
	})
	v.scaleRange(p, spec.ScaleTargetRef, spec.MinReplicas, spec.MaxReplicas, mayScaleToZero)
	for i := range spec.Metrics {
		v.metric(p.child("metrics").item(i), &spec.Metrics[i])
	}
	if spec.Behavior != nil {
		v.scalingRules(p.child("behavior").child("scaleUp"), spec.Behavior.ScaleUp)
		v.scalingRules(p.child("behavior").child("scaleDown"), spec.Behavior.ScaleDown)
	}
}

func (v *validator) scaleRange(
	p *place, target autoscalingv2.CrossVersionObjectReference, least *int32, most int32, mayScaleToZero bool,
) {
	const (
		groupRequiredSince = 34
		zeroSince          = 37
	)
	v.objectReference(p.child("scaleTargetRef"), target)
	if v.minor >= groupRequiredSince && target.Kind != "ReplicationController" && target.Kind != "" &&
		!strings.Contains(strings.TrimPrefix(target.APIVersion, "/"), "/") {
		v.invalid(p.child("scaleTargetRef").child("apiVersion"), target.APIVersion,
			"must have the group of the kind, as in apps/v1").restsOn("kind")
	}
	switch fewest := valueOr(least, 1); {
	case fewest != 0 || v.minor < zeroSince:
		atLeast(v, p.child("minReplicas"), fewest, 1)
	case !mayScaleToZero:
		v.invalid(p.child("minReplicas"), fewest,
			"must be at least 1 unless one of the metrics is of type Object or External").restsOn("metrics")
	}
	if v.require(p.child("maxReplicas"), most != 0) && atLeast(v, p.child("maxReplicas"), most, 1) &&
		most < valueOr(least, 1) {
		v.invalid(p.child("maxReplicas"), most, "must be at least minReplicas").restsOn("minReplicas")
	}
}

func (v *validator) objectReference(p *place, ref autoscalingv2.CrossVersionObjectReference) {
	v.text(p.child("kind"), ref.Kind, pathSegment)
	v.text(p.child("name"), ref.Name, pathSegment)
	const versionCheckedSince = 34
	if _, err := schema.ParseGroupVersion(ref.APIVersion); err != nil && v.minor >= versionCheckedSince {
		v.invalid(p.child("apiVersion"), ref.APIVersion, "may have only one slash")
	}
}

func (v *validator) metric(p *place, metric *autoscalingv2.MetricSpec) {
	if !oneOf(v, p.child("type"), metric.Type, "Resource", "ContainerResource", "Pods", "Object", "External") {
		return
	}
	sources := [...]struct {
		name    string
		present bool
	}{
		{"resource", metric.Resource != nil}, {"containerResource", metric.ContainerResource != nil},
		{"pods", metric.Pods != nil}, {"object", metric.Object != nil}, {"external", metric.External != nil},
	}
	for _, source := range sources {
		if strings.EqualFold(source.name, string(metric.Type)) && !source.present {
			v.missing(p.child(source.name), "is required when type is "+string(metric.Type)).restsOn("type")
			return
		}
	}
	for _, source := range sources {
		v.forbid(p.child(source.name), source.present && !strings.EqualFold(source.name, string(metric.Type)),
			"when type is "+string(metric.Type)).restsOn("type")
	}
	v.metricSource(p, metric)
}

func (v *validator) metricSource(metric *place, spec *autoscalingv2.MetricSpec) {
	switch spec.Type {
	case autoscalingv2.ResourceMetricSourceType:
		v.require(metric.child("resource").child("name"), spec.Resource.Name != "")
		v.usageTarget(metric.child("resource").child("target"), &spec.Resource.Target)
	case autoscalingv2.ContainerResourceMetricSourceType:
		p := metric.child("containerResource")
		v.text(p.child("name"), string(spec.ContainerResource.Name), containerResourceName)
		v.text(p.child("container"), spec.ContainerResource.Container, dnsLabel)
		v.usageTarget(p.child("target"), &spec.ContainerResource.Target)
	case autoscalingv2.PodsMetricSourceType:
		p := metric.child("pods")
		v.namedMetric(p, spec.Pods.Metric, &spec.Pods.Target)
		v.require(p.child("target").child("averageValue"), spec.Pods.Target.AverageValue != nil)
	case autoscalingv2.ObjectMetricSourceType:
		p := metric.child("object")
		target := &spec.Object.Target
		v.objectReference(p.child("describedObject"), spec.Object.DescribedObject)
		v.namedMetric(p, spec.Object.Metric, target)
		if target.Value == nil && target.AverageValue == nil {
			v.missing(p.child("target").child("averageValue"), "or value is required").restsOn("value")
		}
	case autoscalingv2.ExternalMetricSourceType:
		p := metric.child("external")
		target := &spec.External.Target
		v.namedMetric(p, spec.External.Metric, target)
		if target.Value == nil && target.AverageValue == nil {
			v.missing(p.child("target").child("averageValue"), "or value is required").restsOn("value")
		}
		v.forbid(p.child("target").child("value"), target.Value != nil && target.AverageValue != nil,
			"together with averageValue").restsOn("averageValue")
	}
}

func (v *validator) namedMetric(p *place, metric autoscalingv2.MetricIdentifier, target *autoscalingv2.MetricTarget) {
	v.text(p.child("metric").child("name"), metric.Name, pathSegment)
	v.metricTarget(p.child("target"), target)
}

func (v *validator) usageTarget(p *place, target *autoscalingv2.MetricTarget) {
	v.metricTarget(p, target)
	if target.AverageUtilization == nil && target.AverageValue == nil {
		v.missing(p.child("averageUtilization"), "or averageValue is required").restsOn("averageValue")
	}
	v.forbid(p.child("averageValue"), target.AverageUtilization != nil && target.AverageValue != nil,
		"together with averageUtilization").restsOn("averageUtilization")
}

func (v *validator) metricTarget(p *place, target *autoscalingv2.MetricTarget) {
	oneOf(v, p.child("type"), target.Type, "Utilization", "Value", "AverageValue")
	atLeastIfSet(v, p.child("averageUtilization"), target.AverageUtilization, 1)
	v.positiveAmount(p.child("value"), target.Value)
	v.positiveAmount(p.child("averageValue"), target.AverageValue)
}

func (v *validator) positiveAmount(p *place, amount *resource.Quantity) {
	if amount != nil && amount.Sign() <= 0 {
		v.invalid(p, spelt(*amount), "must be greater than 0")
	}
}

func (v *validator) scalingRules(p *place, rules *autoscalingv2.HPAScalingRules) {
	if rules == nil {
		return
	}
	betweenIfSet(v, p.child("stabilizationWindowSeconds"), rules.StabilizationWindowSeconds, 0, 3600)
	oneOfIfPresent(v, p.child("selectPolicy"), rules.SelectPolicy, "Max", "Min", "Disabled")
	if rules.Policies != nil && len(rules.Policies) == 0 {
		v.invalid(p.child("policies"), nil, "must be left out rather than empty")
	}
	for i, policy := range rules.Policies {
		p := p.child("policies").item(i)
		oneOf(v, p.child("type"), policy.Type, "Pods", "Percent")
		atLeast(v, p.child("value"), policy.Value, 1)
		between(v, p.child("periodSeconds"), policy.PeriodSeconds, 1, 1800)
	}
	const toleranceSince = 35
	if v.minor >= toleranceSince && rules.Tolerance != nil && rules.Tolerance.Sign() < 0 {
		v.invalid(p.child("tolerance"), spelt(*rules.Tolerance), "may not be negative")
	}
}
