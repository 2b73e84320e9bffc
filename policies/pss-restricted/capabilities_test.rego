package trellis.rules.pss_restricted.capabilities_test

import data.trellis.fixture
import data.trellis.rules.pss_restricted.capabilities

test_unset if {
	given := fixture.pod({})
	found := capabilities.findings with input as given

	fixture.paths(found) == ["spec.containers.0.securityContext.capabilities.drop"]
}

test_adds_a_default_one if {
	given := fixture.context({"capabilities": {"add": ["CHOWN"], "drop": ["ALL"]}})
	found := capabilities.findings with input as given

	fixture.paths(found) == ["spec.containers.0.securityContext.capabilities.add"]
}

test_allowed_or_left_to_baseline if {
	given := fixture.context({"capabilities": {"add": ["NET_BIND_SERVICE", "SYS_ADMIN"], "drop": ["ALL"]}})
	found := capabilities.findings with input as given

	count(found) == 0
}

test_windows if {
	given := fixture.pod({"os": {"name": "windows"}})
	found := capabilities.findings with input as given

	count(found) == 0
}
