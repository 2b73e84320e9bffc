package trellis.rules.workload.non_root_conflict_test

import data.trellis.fixture
import data.trellis.rules.workload.non_root_conflict

test_inherited_ban if {
	given := fixture.pod({
		"initContainers": [{"name": "chown", "securityContext": {"runAsUser": 0}}],
		"securityContext": {"runAsNonRoot": true},
	})
	found := non_root_conflict.findings with input as given

	fixture.paths(found) == ["spec.initContainers.0.securityContext.runAsUser"]
}

test_inherited_user if {
	given := fixture.pod({
		"containers": [{"securityContext": {"runAsNonRoot": true}}],
		"securityContext": {"runAsUser": 0},
	})
	found := non_root_conflict.findings with input as given

	fixture.paths(found) == ["spec.containers.0.securityContext.runAsUser"]
}

test_container_lifts_the_ban if {
	given := fixture.pod({
		"containers": [{"securityContext": {"runAsNonRoot": false, "runAsUser": 0}}],
		"securityContext": {"runAsNonRoot": true},
	})
	found := non_root_conflict.findings with input as given

	count(found) == 0
}

test_container_has_another_user if {
	given := fixture.pod({
		"containers": [{"securityContext": {"runAsUser": 1000}}],
		"securityContext": {"runAsNonRoot": true, "runAsUser": 0},
	})
	found := non_root_conflict.findings with input as given

	count(found) == 0
}

test_windows_ignores_the_user if {
	given := fixture.pod({
		"nodeSelector": {"kubernetes.io/os": "windows"},
		"securityContext": {"runAsNonRoot": true, "runAsUser": 0},
	})
	found := non_root_conflict.findings with input as given

	count(found) == 0
}

test_partial_template if {
	base := fixture.pod({"securityContext": {"runAsNonRoot": true, "runAsUser": 0}})
	given := fixture.having(base, ["pod", "partial"], true)
	found := non_root_conflict.findings with input as given

	count(found) == 0
}
