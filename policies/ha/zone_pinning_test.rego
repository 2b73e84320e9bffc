package trellis.rules.ha.zone_pinning_test

import data.trellis.fixture
import data.trellis.rules.ha.zone_pinning

test_no_affinity if {
	given := fixture.scaled({"zone_requirement": {"key": "zone", "operator": "In", "values": ["a", "b"]}})
	found := zone_pinning.findings with input as given

	count(fixture.written(found)) == 1
}

test_one_loose_term if {
	base := fixture.scaled({"zone_requirement": {"key": "zone", "operator": "In", "values": ["a", "b"]}})
	key := "requiredDuringSchedulingIgnoredDuringExecution"
	given := fixture.having(base, ["object", "spec", "affinity", "nodeAffinity"], {key: {"nodeSelectorTerms": [
		{"matchExpressions": [{"key": "zone", "operator": "In", "values": ["a"]}]},
		{"matchExpressions": [{"key": "disk", "operator": "In", "values": ["ssd"]}]},
	]}})
	found := zone_pinning.findings with input as given

	count(fixture.written(found)) == 1
}

test_other_zone_has_no_fix if {
	base := fixture.scaled({"zone_requirement": {"key": "zone", "operator": "In", "values": ["a", "b"]}})
	key := "requiredDuringSchedulingIgnoredDuringExecution"
	term := {"matchExpressions": [{"key": "zone", "operator": "In", "values": ["c"]}]}
	given := fixture.having(base, ["object", "spec", "affinity", "nodeAffinity"], {key: {"nodeSelectorTerms": [term]}})
	found := zone_pinning.findings with input as given

	[count(found), fixture.written(found)] == [1, []]
}

test_pinned if {
	base := fixture.scaled({"zone_requirement": {"key": "zone", "operator": "In", "values": ["a", "b"]}})
	key := "requiredDuringSchedulingIgnoredDuringExecution"
	term := {"matchExpressions": [{"key": "zone", "operator": "In", "values": ["a"]}]}
	given := fixture.having(base, ["object", "spec", "affinity", "nodeAffinity"], {key: {"nodeSelectorTerms": [term]}})
	found := zone_pinning.findings with input as given

	count(found) == 0
}

test_node_selector if {
	base := fixture.scaled({"zone_requirement": {"key": "zone", "operator": "In", "values": ["a", "b"]}})
	given := fixture.having(base, ["object", "spec", "nodeSelector"], {"zone": "b"})
	found := zone_pinning.findings with input as given

	count(found) == 0
}

test_webhook_pins if {
	base := fixture.scaled({"zone_requirement": {"key": "zone", "operator": "In", "values": ["a", "b"]}})
	given := fixture.having(base, ["scale", "webhook"], true)
	found := zone_pinning.findings with input as given

	count(found) == 0
}

test_no_pinning if {
	given := fixture.scaled({})
	found := zone_pinning.findings with input as given

	count(found) == 0
}
