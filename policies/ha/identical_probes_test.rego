package trellis.rules.ha.identical_probes_test

import data.trellis.fixture
import data.trellis.rules.ha.identical_probes

test_same if {
	given := fixture.container({
		"livenessProbe": {"httpGet": {"path": "/healthz", "port": 80}},
		"readinessProbe": {"httpGet": {"path": "/healthz", "port": 80}},
	})
	found := identical_probes.findings with input as given

	fixture.paths(found) == ["spec.containers.0.livenessProbe"]
}

test_more_patient if {
	given := fixture.container({
		"livenessProbe": {"failureThreshold": 6, "httpGet": {"path": "/healthz", "port": 80}},
		"readinessProbe": {"httpGet": {"path": "/healthz", "port": 80}},
	})
	found := identical_probes.findings with input as given

	count(found) == 0
}

test_other_path if {
	given := fixture.container({
		"livenessProbe": {"httpGet": {"path": "/healthz", "port": 80}},
		"readinessProbe": {"httpGet": {"path": "/readyz", "port": 80}},
	})
	found := identical_probes.findings with input as given

	count(found) == 0
}
