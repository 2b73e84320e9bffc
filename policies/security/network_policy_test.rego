package trellis.rules.security.network_policy_test

import data.trellis.fixture
import data.trellis.rules.security.network_policy

test_unselected if {
	given := fixture.pod({})
	found := network_policy.findings with input as given

	fixture.paths(found) == ["metadata.labels"]
}

test_selected if {
	base := fixture.pod({})
	given := fixture.having(base, ["pod", "network_policies"], [{"name": "closed"}])
	found := network_policy.findings with input as given

	count(found) == 0
}

test_host_network if {
	given := fixture.pod({"hostNetwork": true})
	found := network_policy.findings with input as given

	count(found) == 0
}
