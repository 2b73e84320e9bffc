package trellis.rules.ha.rollout_deadlock_test

import data.trellis.fixture
import data.trellis.rules.ha.rollout_deadlock

test_full if {
	given := fixture.scaled({
		"rollout": {"path": ["spec", "strategy"], "unavailable": 0},
		"spreads": [{"exclusive": true, "key": "topology.kubernetes.io/zone"}],
		"zones": ["a", "b"],
	})
	found := rollout_deadlock.findings with input as given

	fixture.paths(found) == ["spec.strategy"]
}

test_may_stop_one if {
	given := fixture.scaled({
		"rollout": {"path": ["spec", "strategy"], "unavailable": 1},
		"spreads": [{"exclusive": true, "key": "topology.kubernetes.io/zone"}],
		"zones": ["a", "b"],
	})
	found := rollout_deadlock.findings with input as given

	count(found) == 0
}

test_spare_zone if {
	given := fixture.scaled({
		"rollout": {"path": ["spec", "strategy"], "unavailable": 0},
		"spreads": [{"exclusive": true, "key": "topology.kubernetes.io/zone"}],
		"zones": ["a", "b", "c"],
	})
	found := rollout_deadlock.findings with input as given

	count(found) == 0
}

test_no_anti_affinity if {
	given := fixture.scaled({
		"rollout": {"path": ["spec", "strategy"], "unavailable": 0},
		"spreads": [{"exclusive": false, "key": "topology.kubernetes.io/zone"}],
		"zones": ["a", "b"],
	})
	found := rollout_deadlock.findings with input as given

	count(found) == 0
}

test_one_pod_a_node if {
	given := fixture.scaled({
		"rollout": {"path": ["spec", "strategy"], "unavailable": 0},
		"spreads": [{"exclusive": true, "key": "kubernetes.io/hostname"}],
	})
	found := rollout_deadlock.findings with input as given

	[object.get(one, "severity", "") | some one in found] == ["note"]
}

test_own_claim if {
	base := fixture.scaled({"ceiling": 1, "floor": 1, "waits_for_claim": {"claim": "data"}})
	given := fixture.having(base, ["object", "spec"], {})
	found := rollout_deadlock.findings with input as given

	fixture.paths(found) == ["spec.strategy"]
}

test_own_claim_on_one_node if {
	base := fixture.scaled({"ceiling": 1, "floor": 1, "waits_for_claim": {"claim": "data"}})
	given := fixture.having(base, ["object", "spec"], {"nodeName": "a"})
	found := rollout_deadlock.findings with input as given

	count(found) == 0
}
