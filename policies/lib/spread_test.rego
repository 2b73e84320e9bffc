package trellis.spread_test

import data.trellis.fixture
import data.trellis.spread

test_no_second_constraint_on_a_key if {
	given := fixture.having(fixture.scaled({}), ["object", "spec", "topologySpreadConstraints"], [{
		"labelSelector": {"matchLabels": {"app": "other"}},
		"topologyKey": "rack",
	}])

	spread.edits({"labelSelector": {"matchLabels": {"app": "web"}}, "topologyKey": "rack"}) == [] with input as given
}

test_path_of_the_written_constraint if {
	given := fixture.pod({"topologySpreadConstraints": [{"topologyKey": "row"}, {"topologyKey": "rack"}]})

	spread.path("rack") == ["spec", "topologySpreadConstraints", 1] with input as given
}

test_no_hard_spread_for_pods_that_are_held_to_one_domain if {
	wanted := {"labelSelector": {"matchLabels": {}}, "topologyKey": "rack", "whenUnsatisfiable": "DoNotSchedule"}
	given := fixture.having(fixture.scaled({}), ["object", "spec", "nodeSelector"], {"rack": "a"})

	spread.edits(wanted) == [] with input as given
	count(spread.edits(wanted)) == 1 with input as fixture.scaled({})
}
