package trellis.rules.pss_baseline.seccomp_test

import data.trellis.fixture
import data.trellis.rules.pss_baseline.seccomp

test_unconfined if {
	given := fixture.context({"seccompProfile": {"type": "Unconfined"}})
	found := seccomp.findings with input as given

	fixture.paths(found) == ["spec.containers.0.securityContext.seccompProfile.type"]
}

test_unset if {
	given := fixture.pod({})
	found := seccomp.findings with input as given

	count(found) == 0
}
