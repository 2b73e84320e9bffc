package trellis.rules.pss_baseline.host_ports_test

import data.trellis.fixture
import data.trellis.rules.pss_baseline.host_ports

test_host_port if {
	given := fixture.container({"ports": [{"hostPort": 80}]})
	found := host_ports.findings with input as given

	fixture.paths(found) == ["spec.containers.0.ports.0.hostPort"]
}

test_zero_means_none if {
	given := fixture.container({"ports": [{"hostPort": 0}, {"containerPort": 80}]})
	found := host_ports.findings with input as given

	count(found) == 0
}
