package trellis.rules.ha.zone_spread_test

import data.trellis.fixture
import data.trellis.rules.ha.zone_spread

test_missing if {
	given := fixture.scaled({"wanted_spreads": [{
		"labelSelector": {"matchLabels": {"app": "web"}},
		"maxSkew": 1,
		"topologyKey": "topology.kubernetes.io/zone",
		"whenUnsatisfiable": "DoNotSchedule",
	}]})
	found := zone_spread.findings with input as given

	fixture.paths(found) == ["spec.topologySpreadConstraints"]
}

test_soft if {
	given := fixture.scaled({
		"spreads": [{"max_skew": 1, "key": "topology.kubernetes.io/zone"}],
		"wanted_spreads": [{
			"labelSelector": {"matchLabels": {"app": "web"}},
			"maxSkew": 1,
			"topologyKey": "topology.kubernetes.io/zone",
			"whenUnsatisfiable": "DoNotSchedule",
		}],
	})
	found := zone_spread.findings with input as given

	count(found) == 1
}

test_larger_skew if {
	given := fixture.scaled({
		"spreads": [{"hard": true, "max_skew": 2, "key": "topology.kubernetes.io/zone"}],
		"wanted_spreads": [{
			"labelSelector": {"matchLabels": {"app": "web"}},
			"maxSkew": 1,
			"topologyKey": "topology.kubernetes.io/zone",
			"whenUnsatisfiable": "DoNotSchedule",
		}],
	})
	found := zone_spread.findings with input as given

	count(found) == 1
}

test_as_wanted if {
	given := fixture.scaled({
		"spreads": [{"hard": true, "max_skew": 1, "key": "topology.kubernetes.io/zone"}],
		"wanted_spreads": [{
			"labelSelector": {"matchLabels": {"app": "web"}},
			"maxSkew": 1,
			"topologyKey": "topology.kubernetes.io/zone",
			"whenUnsatisfiable": "DoNotSchedule",
		}],
	})
	found := zone_spread.findings with input as given

	count(found) == 0
}

test_no_zones if {
	given := fixture.scaled({"wanted_spreads": [{
		"labelSelector": {"matchLabels": {"app": "web"}},
		"maxSkew": 1,
		"topologyKey": "kubernetes.io/hostname",
		"whenUnsatisfiable": "DoNotSchedule",
	}]})
	found := zone_spread.findings with input as given

	count(found) == 0
}
