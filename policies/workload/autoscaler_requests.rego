# METADATA
# title: Autoscaler without requests to go by
# description: >-
#   Utilisation is use divided by the request. If one container that counts has none, or the metric names a container
#   that is not there, the autoscaler cannot work it out. It then never scales down, and without another metric not up
#   either. A limit, a pod-level value or a LimitRange supplies a request too. It is a warning where the two may not be
#   in one namespace, or something out of sight may supply the request.
# custom:
#   id: workload/autoscaler-requests
#   severity: error
#   kinds: [HorizontalPodAutoscaler, ScaledObject]
#   help: set that request in each container, sidecars too, or scale by one container or by an average value
#   bad: |
#     apiVersion: autoscaling/v2
#     kind: HorizontalPodAutoscaler
#     metadata: {name: web}
#     spec:
#       scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
#       minReplicas: 2
#       maxReplicas: 8
#       metrics:
#       - type: Resource
#         resource:
#           name: memory
#           target: {type: Utilization, averageUtilization: 70}
#   good: |
#     apiVersion: autoscaling/v2
#     kind: HorizontalPodAutoscaler
#     metadata: {name: web}
#     spec:
#       scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
#       minReplicas: 2
#       maxReplicas: 8
#       metrics:
#       - type: Resource
#         resource:
#           name: memory
#           target: {type: AverageValue, averageValue: 512Mi}
package trellis.rules.workload.autoscaler_requests

import data.trellis.result

findings contains object.union(result.at(result.self, first.path, text), {"severity": _lack_severity(pods)}) if {
	some pods in input.measured
	failing := [metric | some metric in _metrics; _lacking(metric, pods) != []]
	first := failing[0]
	resources := concat(" and ", {metric.resource | some metric in failing})
	names := {sprintf("%q", [name]) | some metric in failing; some name in _lacking(metric, pods)}
	text := sprintf(
		"goes by the utilisation of %s, and %s lacks such a request in container %s",
		[resources, pods.name, concat(", ", names)],
	)
}

findings contains object.union(result.at(result.self, metric.container_path, text), advice) if {
	some pods in input.measured
	not pods.may_get_sidecar
	some metric in _metrics
	not metric.container in _unnamed_or_injected
	_containers(metric, pods) == []
	text := sprintf("measures container %q, which %s does not keep running", [metric.container, pods.name])
	advice := {"help": "name one of its containers or sidecars", "severity": _absence_severity(metric, pods)}
}

_lack_severity(pods) := "error" if {
	pods.certain
	pods.settled
} else := "warning"

# While a container is renamed, an autoscaler is meant to name both.
_absence_severity(metric, pods) := "warning" if {
	some other in _metrics
	other.resource == metric.resource
	other.container != ""
	_containers(other, pods) != []
} else := "error" if {
	pods.certain
} else := "warning"

_unnamed_or_injected := {"", "istio-proxy", "linkerd-proxy", "daprd", "kuma-sidecar", "consul-dataplane", "vault-agent"}

_containers(metric, pods) := [container | some container in pods.containers; metric.container in {"", container.name}]

_lacking(metric, pods) := [container.name |
	metric.by_utilisation
	not _supplied_to_all(metric, pods)
	some container in _containers(metric, pods)
	not metric.resource in object.get(container, "requests", [])
]

_supplied_to_all(metric, pods) if metric.resource in pods.default_requests

_supplied_to_all(metric, pods) if {
	metric.container == ""
	metric.resource in pods.pod_requests
}

_spec := input.object.spec

_metrics contains _on_cpu(["spec", "targetCPUUtilizationPercentage"]) if _spec.targetCPUUtilizationPercentage

# With no metric at all, the API server adds one.
_metrics contains _on_cpu(["spec"]) if {
	input.object.kind == "HorizontalPodAutoscaler"
	object.get(_spec, "metrics", []) == []
	not _spec.targetCPUUtilizationPercentage
	not input.object.metadata.annotations["autoscaling.alpha.kubernetes.io/metrics"]
}

_metrics contains metric if {
	some index, written in _spec.metrics
	field := {"ContainerResource": "containerResource", "Resource": "resource"}[written.type]
	source := written[field]
	source.name in {"cpu", "memory"}
	metric := {
		"by_utilisation": (object.keys(source.target) & {"averageUtilization", "averageValue"}) == {"averageUtilization"},
		"container": object.get(source, "container", ""),
		"container_path": ["spec", "metrics", index, field, "container"],
		"path": ["spec", "metrics", index, field, "name"],
		"resource": source.name,
	}
}

_metrics contains metric if {
	some index, trigger in _spec.triggers
	trigger.type in {"cpu", "memory"}
	metric := {
		"by_utilisation": object.get(trigger.metadata, "type", object.get(trigger, "metricType", "")) == "Utilization",
		"container": object.get(trigger.metadata, "containerName", ""),
		"container_path": ["spec", "triggers", index, "metadata", "containerName"],
		"path": ["spec", "triggers", index, "type"],
		"resource": trigger.type,
	}
}

_on_cpu(path) := {"by_utilisation": true, "container": "", "path": path, "resource": "cpu"}
