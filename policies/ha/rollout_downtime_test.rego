package trellis.rules.ha.rollout_downtime_test

import data.trellis.fixture
import data.trellis.rules.ha.rollout_downtime

test_all if {
	given := fixture.scaled({"rollout": {"path": ["spec", "strategy", "type"], "unavailable": 2}})
	found := rollout_downtime.findings with input as given

	fixture.paths(found) == ["spec.strategy.type"]
}

test_one_of_two if {
	given := fixture.scaled({"rollout": {"path": [], "unavailable": 1}})
	found := rollout_downtime.findings with input as given

	count(found) == 0
}
