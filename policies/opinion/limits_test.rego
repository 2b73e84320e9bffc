package trellis.rules.opinion.limits_test

import data.trellis.fixture
import data.trellis.rules.opinion.limits

test_one_missing if {
	given := fixture.container({"resources": {"limits": {"cpu": 1}}})
	found := limits.findings with input as given

	fixture.paths(found) == ["spec.containers.0.resources.limits.ephemeral-storage"]
}

test_both if {
	given := fixture.container({"resources": {"limits": {"cpu": 1, "ephemeral-storage": "1Gi"}}})
	found := limits.findings with input as given

	count(found) == 0
}
