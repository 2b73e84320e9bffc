package trellis.rules.pss_baseline.host_probes_test

import data.trellis.fixture
import data.trellis.rules.pss_baseline.host_probes

test_probe if {
	given := fixture.container({"startupProbe": {"tcpSocket": {"host": "db"}}})
	found := host_probes.findings with input as given

	fixture.paths(found) == ["spec.containers.0.startupProbe.tcpSocket.host"]
}

test_hook if {
	given := fixture.container({"lifecycle": {"preStop": {"httpGet": {"host": "db"}}}})
	found := host_probes.findings with input as given

	fixture.paths(found) == ["spec.containers.0.lifecycle.preStop.httpGet.host"]
}

test_before_the_standard_had_it if {
	base := fixture.container({"startupProbe": {"tcpSocket": {"host": "db"}}})
	given := fixture.having(base, ["settings", "kubernetes_minor"], 33)
	found := host_probes.findings with input as given

	count(found) == 0
}

test_own_address if {
	given := fixture.container({"startupProbe": {"tcpSocket": {"host": ""}}})
	found := host_probes.findings with input as given

	count(found) == 0
}
