package trellis.rules.ha.host_spread_test

import data.trellis.fixture
import data.trellis.rules.ha.host_spread

test_missing if {
	given := fixture.scaled({"wanted_spreads": [{
		"labelSelector": {"matchLabels": {"app": "web"}},
		"maxSkew": 1,
		"topologyKey": "kubernetes.io/hostname",
		"whenUnsatisfiable": "ScheduleAnyway",
	}]})
	found := host_spread.findings with input as given

	[finding.fix | some finding in found] == ["safe"]
}

test_kept_apart_otherwise if {
	given := fixture.scaled({
		"one_per_node": true,
		"wanted_spreads": [{
			"labelSelector": {"matchLabels": {"app": "web"}},
			"maxSkew": 1,
			"topologyKey": "kubernetes.io/hostname",
			"whenUnsatisfiable": "DoNotSchedule",
		}],
	})
	found := host_spread.findings with input as given

	count(found) == 0
}

test_soft if {
	given := fixture.scaled({
		"spreads": [{"key": "kubernetes.io/hostname"}],
		"wanted_spreads": [{
			"labelSelector": {"matchLabels": {"app": "web"}},
			"maxSkew": 1,
			"topologyKey": "kubernetes.io/hostname",
			"whenUnsatisfiable": "ScheduleAnyway",
		}],
	})
	found := host_spread.findings with input as given

	count(found) == 0
}

test_soft_where_hard_is_wanted if {
	given := fixture.scaled({
		"spreads": [{"key": "kubernetes.io/hostname"}],
		"wanted_spreads": [{
			"labelSelector": {"matchLabels": {"app": "web"}},
			"maxSkew": 1,
			"topologyKey": "kubernetes.io/hostname",
			"whenUnsatisfiable": "DoNotSchedule",
		}],
	})
	found := host_spread.findings with input as given

	[finding.fix | some finding in found] == ["unsafe"]
}

test_hard if {
	given := fixture.scaled({
		"spreads": [{"hard": true, "key": "kubernetes.io/hostname"}],
		"wanted_spreads": [{
			"labelSelector": {"matchLabels": {"app": "web"}},
			"maxSkew": 1,
			"topologyKey": "kubernetes.io/hostname",
			"whenUnsatisfiable": "DoNotSchedule",
		}],
	})
	found := host_spread.findings with input as given

	count(found) == 0
}

test_one_replica if {
	given := fixture.scaled({"floor": 1})
	found := host_spread.findings with input as given

	count(found) == 0
}
