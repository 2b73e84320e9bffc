package trellis.rules.ha.readiness_probe_test

import data.trellis.fixture
import data.trellis.rules.ha.readiness_probe

test_only_the_container_with_the_port if {
	base := fixture.pod({"containers": [
		{"name": "log"},
		{"name": "app", "ports": [{"containerPort": 80, "name": "web"}]},
	]})
	given := fixture.having(base, ["pod", "traffic"], [{"port": "web", "service": "web"}])
	found := readiness_probe.findings with input as given

	fixture.paths(found) == ["spec.containers.1.readinessProbe"]
}

test_undeclared_port if {
	base := fixture.pod({"containers": [{"name": "log"}]})
	given := fixture.having(base, ["pod", "traffic"], [{"port": 8080, "service": "web"}])
	found := readiness_probe.findings with input as given

	fixture.paths(found) == ["spec.containers.0.readinessProbe"]
}

test_undeclared_port_beside_a_probe if {
	base := fixture.pod({"containers": [
		{"name": "log"},
		{"name": "app", "readinessProbe": {}},
	]})
	given := fixture.having(base, ["pod", "traffic"], [{"port": 8080, "service": "web"}])
	found := readiness_probe.findings with input as given

	count(found) == 0
}

test_no_service if {
	given := fixture.pod({})
	found := readiness_probe.findings with input as given

	count(found) == 0
}

test_job if {
	base := fixture.pod({"containers": [{"name": "app", "ports": [{"containerPort": 80, "name": "web"}]}]})
	more := fixture.having(base, ["pod", "traffic"], [{"port": 80, "service": "web"}])
	given := fixture.having(more, ["pod", "long_running"], false)
	found := readiness_probe.findings with input as given

	count(found) == 0
}
