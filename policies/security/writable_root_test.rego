package trellis.rules.security.writable_root_test

import data.trellis.fixture
import data.trellis.rules.security.writable_root

test_unset if {
	given := fixture.pod({})
	found := writable_root.findings with input as given

	fixture.paths(found) == ["spec.containers.0.securityContext.readOnlyRootFilesystem"]
}

test_read_only if {
	given := fixture.context({"readOnlyRootFilesystem": true})
	found := writable_root.findings with input as given

	count(found) == 0
}

test_windows if {
	given := fixture.pod({"os": {"name": "windows"}})
	found := writable_root.findings with input as given

	count(found) == 0
}

test_unset_in_a_partial_template if {
	base := fixture.pod({})
	given := fixture.having(base, ["pod", "partial"], true)
	found := writable_root.findings with input as given

	count(found) == 0
}
