package trellis.rules.opinion.low_id_test

import data.trellis.fixture
import data.trellis.rules.opinion.low_id

test_root_group if {
	given := fixture.pod({"securityContext": {"runAsGroup": 0, "runAsUser": 10000}})
	found := low_id.findings with input as given

	fixture.paths(found) == ["spec.containers.0.securityContext.runAsGroup"]
}

test_unset if {
	given := fixture.pod({})
	found := low_id.findings with input as given

	fixture.paths(found) == [
		"spec.containers.0.securityContext.runAsGroup",
		"spec.containers.0.securityContext.runAsUser",
	]
}

test_user_namespace if {
	given := fixture.pod({"hostUsers": false})
	found := low_id.findings with input as given

	count(found) == 0
}
