package trellis.rules.workload.autoscaler_requests_test

import data.trellis.fixture
import data.trellis.rules.workload.autoscaler_requests

_pods := {
	"certain": true,
	"containers": [{"name": "app", "requests": ["cpu", "memory"]}, {"name": "proxy", "requests": ["memory"]}],
	"name": `Deployment "web"`,
	"settled": true,
}

_scaling(kind, spec, facts) := object.union(
	fixture.of_kind(kind, {"spec": spec}),
	{"measured": [object.union(_pods, facts)]},
)

_by(metrics, facts) := _scaling("HorizontalPodAutoscaler", {"metrics": metrics}, facts)

_whole(name) := {"resource": {"name": name, "target": {"averageUtilization": 70}}, "type": "Resource"}

_of(container) := {
	"containerResource": {"container": container, "name": "cpu", "target": {"averageUtilization": 70}},
	"type": "ContainerResource",
}

_severities(findings) := [finding.severity | some finding in findings]

test_sidecar_without_a_request if {
	given := _by([_whole("memory"), _whole("cpu")], {})
	found := autoscaler_requests.findings with input as given

	fixture.paths(found) == ["spec.metrics.1.resource.name"]
	_severities(found) == ["error"]
}

test_default_metric if {
	given := _by([], {"settled": false})
	found := autoscaler_requests.findings with input as given

	_severities(found) == ["warning"]
}

test_metrics_that_work if {
	by_value := {"resource": {"name": "cpu", "target": {"averageValue": "1"}}, "type": "Resource"}
	given := _by([_whole("memory"), _of("app"), _of("istio-proxy"), by_value], {})
	found := autoscaler_requests.findings with input as given

	count(found) == 0
}

test_pod_level_request if {
	given := _by([_whole("cpu")], {"pod_requests": ["cpu"]})
	found := autoscaler_requests.findings with input as given

	count(found) == 0
}

test_pod_level_request_is_not_a_containers if {
	given := _by([_of("proxy")], {"pod_requests": ["cpu"]})
	found := autoscaler_requests.findings with input as given

	_severities(found) == ["error"]
}

test_container_that_is_not_there if {
	given := _by([_of("ap")], {})
	found := autoscaler_requests.findings with input as given

	fixture.paths(found) == ["spec.metrics.0.containerResource.container"]
	_severities(found) == ["error"]
}

test_container_being_renamed if {
	given := _by([_of("app"), _of("web")], {})
	found := autoscaler_requests.findings with input as given

	_severities(found) == ["warning"]
}

test_keda if {
	given := _scaling(
		"ScaledObject", {"triggers": [
			{"metadata": {"value": "1"}, "metricType": "AverageValue", "type": "cpu"},
			{"metadata": {"containerName": "app"}, "metricType": "Utilization", "type": "cpu"},
			{"metadata": {"type": "Utilization"}, "type": "cpu"},
		]},
		{},
	)
	found := autoscaler_requests.findings with input as given

	fixture.paths(found) == ["spec.triggers.2.type"]
}
