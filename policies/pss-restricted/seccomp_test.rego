package trellis.rules.pss_restricted.seccomp_test

import data.trellis.fixture
import data.trellis.rules.pss_restricted.seccomp

test_unset if {
	given := fixture.pod({})
	found := seccomp.findings with input as given

	fixture.written(found) == ["RuntimeDefault"]
}

test_inherited if {
	given := fixture.pod({"securityContext": {"seccompProfile": {"type": "RuntimeDefault"}}})
	found := seccomp.findings with input as given

	count(found) == 0
}

test_unconfined_is_left_to_baseline if {
	given := fixture.context({"seccompProfile": {"type": "Unconfined"}})
	found := seccomp.findings with input as given

	count(found) == 0
}

test_windows if {
	given := fixture.pod({"os": {"name": "windows"}})
	found := seccomp.findings with input as given

	count(found) == 0
}
