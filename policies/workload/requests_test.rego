package trellis.rules.workload.requests_test

import data.trellis.fixture
import data.trellis.rules.workload.requests

test_none if {
	given := fixture.pod({})
	found := requests.findings with input as given

	{finding.message | some finding in found} == {`container "app" has no cpu or memory request`}
}

test_limit_supplies_it if {
	given := fixture.container({"resources": {"limits": {"memory": "1Gi"}, "requests": {"cpu": 1}}})
	found := requests.findings with input as given

	count(found) == 0
}

test_pod_level if {
	given := fixture.pod({"resources": {"requests": {"cpu": 1, "memory": "1Gi"}}})
	found := requests.findings with input as given

	count(found) == 0
}

test_limit_range if {
	base := fixture.pod({})
	given := fixture.having(base, ["pod", "default_requests"], ["cpu", "memory"])
	found := requests.findings with input as given

	count(found) == 0
}
