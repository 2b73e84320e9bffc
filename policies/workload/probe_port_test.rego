package trellis.rules.workload.probe_port_test

import data.trellis.fixture
import data.trellis.rules.workload.probe_port

test_unknown_name if {
	given := fixture.container({
		"ports": [{"name": "web"}],
		"readinessProbe": {"httpGet": {"port": "admin"}},
	})
	found := probe_port.findings with input as given

	fixture.paths(found) == ["spec.containers.0.readinessProbe.httpGet.port"]
}

test_known_name if {
	given := fixture.container({
		"ports": [{"name": "web"}],
		"readinessProbe": {"httpGet": {"port": "web"}},
	})
	found := probe_port.findings with input as given

	count(found) == 0
}

test_number_needs_no_declaration if {
	given := fixture.container({
		"ports": [{"name": "web"}],
		"readinessProbe": {"httpGet": {"port": 9440}},
	})
	found := probe_port.findings with input as given

	count(found) == 0
}

test_quoted_number_is_invalid_already if {
	given := fixture.container({
		"ports": [{"name": "web"}],
		"readinessProbe": {"httpGet": {"port": "9440"}},
	})
	found := probe_port.findings with input as given

	count(found) == 0
}
