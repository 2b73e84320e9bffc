package trellis.rules.workload.duplicate_env_test

import data.trellis.fixture
import data.trellis.rules.workload.duplicate_env

test_second_and_third if {
	given := fixture.container({"env": [{"name": "A"}, {"name": "B"}, {"name": "A"}, {"name": "A"}]})
	found := duplicate_env.findings with input as given

	fixture.paths(found) == ["spec.containers.0.env.2.name", "spec.containers.0.env.3.name"]
}

test_distinct if {
	given := fixture.container({"env": [{"name": "A"}, {"name": "B"}]})
	found := duplicate_env.findings with input as given

	count(found) == 0
}
