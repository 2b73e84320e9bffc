package trellis.rules.opinion.memory_limit_test

import data.trellis.fixture
import data.trellis.rules.opinion.memory_limit

test_none if {
	given := fixture.pod({})
	found := memory_limit.findings with input as given

	fixture.paths(found) == ["spec.containers.0.resources.limits.memory"]
}

test_own if {
	given := fixture.container({"resources": {"limits": {"memory": "1Gi"}}})
	found := memory_limit.findings with input as given

	count(found) == 0
}

test_pod_level if {
	given := fixture.pod({"resources": {"limits": {"memory": "1Gi"}}})
	found := memory_limit.findings with input as given

	count(found) == 0
}

test_limit_range if {
	base := fixture.pod({})
	given := fixture.having(base, ["pod", "default_requests"], ["memory"])
	found := memory_limit.findings with input as given

	count(found) == 0
}
