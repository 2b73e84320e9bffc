package trellis.rules.opinion.low_port_test

import data.trellis.fixture
import data.trellis.rules.opinion.low_port

test_low if {
	given := fixture.container({"ports": [{"containerPort": 22}, {"containerPort": 1024}]})
	found := low_port.findings with input as given

	fixture.paths(found) == ["spec.containers.0.ports.0.containerPort"]
}

test_no_ports if {
	given := fixture.pod({})
	found := low_port.findings with input as given

	count(found) == 0
}
