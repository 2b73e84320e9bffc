package trellis.rules.opinion.guaranteed_test

import data.trellis.fixture
import data.trellis.rules.opinion.guaranteed

test_below if {
	given := fixture.container({"resources": {"limits": {"cpu": 1}, "requests": {"cpu": "500m"}}})
	found := guaranteed.findings with input as given

	fixture.paths(found) == ["spec.containers.0.resources.requests.cpu"]
}

test_equal_in_other_units if {
	given := fixture.container({"resources": {
		"limits": {"cpu": 1, "memory": "1Gi"},
		"requests": {"cpu": "1000m", "memory": "1024Mi"},
	}})
	found := guaranteed.findings with input as given

	count(found) == 0
}

test_limit_alone if {
	given := fixture.container({"resources": {"limits": {"cpu": 1}}})
	found := guaranteed.findings with input as given

	count(found) == 0
}
