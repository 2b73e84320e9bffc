package trellis.rules.ha.liveness_probe_test

import data.trellis.fixture
import data.trellis.rules.ha.liveness_probe

test_missing if {
	given := fixture.pod({})
	found := liveness_probe.findings with input as given

	fixture.paths(found) == ["spec.containers.0.livenessProbe"]
}

test_sidecars_but_not_init_containers if {
	given := fixture.pod({"initContainers": [{"name": "setup"}, {"name": "proxy", "restartPolicy": "Always"}]})
	found := liveness_probe.findings with input as given

	{finding.container | some finding in found} == {"app", "proxy"}
}

test_present if {
	given := fixture.container({"livenessProbe": {}})
	found := liveness_probe.findings with input as given

	count(found) == 0
}

test_job if {
	base := fixture.pod({})
	given := fixture.having(base, ["pod", "long_running"], false)
	found := liveness_probe.findings with input as given

	count(found) == 0
}
