package trellis.rules.pss_baseline.host_process_test

import data.trellis.fixture
import data.trellis.rules.pss_baseline.host_process

test_container if {
	given := fixture.context({"windowsOptions": {"hostProcess": true}})
	found := host_process.findings with input as given

	fixture.paths(found) == ["spec.containers.0.securityContext.windowsOptions.hostProcess"]
}

test_pod if {
	given := fixture.pod({"securityContext": {"windowsOptions": {"hostProcess": true}}})
	found := host_process.findings with input as given

	fixture.paths(found) == ["spec.securityContext.windowsOptions.hostProcess"]
}

test_switched_off if {
	given := fixture.context({"windowsOptions": {"hostProcess": false}})
	found := host_process.findings with input as given

	count(found) == 0
}
