package trellis.rules.workload.slow_start_test

import data.trellis.fixture
import data.trellis.rules.workload.slow_start

test_defaults if {
	given := fixture.container({
		"livenessProbe": {"periodSeconds": 0},
		"readinessProbe": {"initialDelaySeconds": 90},
	})
	found := slow_start.findings with input as given

	fixture.paths(found) == ["spec.containers.0.livenessProbe"]
}

test_patient_enough if {
	given := fixture.container({
		"livenessProbe": {"failureThreshold": 10},
		"readinessProbe": {"initialDelaySeconds": 90},
	})
	found := slow_start.findings with input as given

	count(found) == 0
}

test_delayed_enough if {
	given := fixture.container({
		"livenessProbe": {"initialDelaySeconds": 61},
		"readinessProbe": {"initialDelaySeconds": 90},
	})
	found := slow_start.findings with input as given

	count(found) == 0
}

test_startup_probe if {
	given := fixture.container({
		"livenessProbe": {},
		"readinessProbe": {"initialDelaySeconds": 90},
		"startupProbe": {},
	})
	found := slow_start.findings with input as given

	count(found) == 0
}

test_unknown_delay if {
	given := fixture.container({
		"livenessProbe": {},
		"readinessProbe": {"initialDelaySeconds": "${DELAY}"},
	})
	found := slow_start.findings with input as given

	count(found) == 0
}
