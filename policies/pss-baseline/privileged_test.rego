package trellis.rules.pss_baseline.privileged_test

import data.trellis.fixture
import data.trellis.rules.pss_baseline.privileged

test_privileged if {
	given := fixture.context({"privileged": true})
	found := privileged.findings with input as given

	fixture.paths(found) == ["spec.containers.0.securityContext.privileged"]
}

test_ephemeral if {
	given := fixture.pod({"ephemeralContainers": [{"name": "debug", "securityContext": {"privileged": true}}]})
	found := privileged.findings with input as given

	{finding.container | some finding in found} == {"debug"}
}

test_unprivileged if {
	given := fixture.context({"privileged": false})
	found := privileged.findings with input as given

	count(found) == 0
}
