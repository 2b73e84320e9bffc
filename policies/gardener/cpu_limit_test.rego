package trellis.rules.gardener.cpu_limit_test

import data.trellis.fixture
import data.trellis.rules.gardener.cpu_limit

test_cpu if {
	given := fixture.container({"resources": {"limits": {"cpu": 1}}})
	found := cpu_limit.findings with input as given

	fixture.paths(found) == ["spec.containers.0.resources.limits.cpu"]
}

test_memory if {
	given := fixture.container({"resources": {"limits": {"memory": "1Gi"}}})
	found := cpu_limit.findings with input as given

	count(found) == 0
}
