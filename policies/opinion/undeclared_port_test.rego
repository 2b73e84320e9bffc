package trellis.rules.opinion.undeclared_port_test

import data.trellis.fixture
import data.trellis.rules.opinion.undeclared_port

test_undeclared if {
	given := fixture.container({
		"livenessProbe": {"grpc": {"port": 81}},
		"ports": [{"containerPort": 80}],
	})
	found := undeclared_port.findings with input as given

	fixture.paths(found) == ["spec.containers.0.livenessProbe.grpc.port"]
}

test_declared if {
	given := fixture.container({
		"livenessProbe": {"httpGet": {"path": "/healthz", "port": 80}},
		"ports": [{"containerPort": 80}],
	})
	found := undeclared_port.findings with input as given

	count(found) == 0
}

test_by_name if {
	given := fixture.container({"livenessProbe": {"httpGet": {"port": "web"}}})
	found := undeclared_port.findings with input as given

	count(found) == 0
}
