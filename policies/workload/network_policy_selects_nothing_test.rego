package trellis.rules.workload.network_policy_selects_nothing_test

import data.trellis.fixture
import data.trellis.rules.workload.network_policy_selects_nothing

test_dangling if {
	given := fixture.having(fixture.of_kind("NetworkPolicy", {}), ["network_policy", "dangling"], true)
	found := network_policy_selects_nothing.findings with input as given

	fixture.paths(found) == ["spec.podSelector"]
}

test_linked if {
	given := fixture.of_kind("NetworkPolicy", {})
	found := network_policy_selects_nothing.findings with input as given

	count(found) == 0
}
