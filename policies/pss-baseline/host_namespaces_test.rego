package trellis.rules.pss_baseline.host_namespaces_test

import data.trellis.fixture
import data.trellis.rules.pss_baseline.host_namespaces

test_each_namespace if {
	given := fixture.pod({"hostIPC": true, "hostNetwork": true, "hostPID": true})
	found := host_namespaces.findings with input as given

	fixture.paths(found) == ["spec.hostIPC", "spec.hostNetwork", "spec.hostPID"]
}

test_switched_off if {
	given := fixture.pod({"hostPID": false})
	found := host_namespaces.findings with input as given

	count(found) == 0
}
