package trellis.rules.pss_restricted.run_as_user_test

import data.trellis.fixture
import data.trellis.rules.pss_restricted.run_as_user

test_root if {
	given := fixture.context({"runAsUser": 0})
	found := run_as_user.findings with input as given

	fixture.paths(found) == ["spec.containers.0.securityContext.runAsUser"]
}

test_other_user if {
	given := fixture.context({"runAsUser": 1000})
	found := run_as_user.findings with input as given

	count(found) == 0
}

test_user_namespace if {
	given := fixture.pod({"hostUsers": false, "securityContext": {"runAsUser": 0}})
	found := run_as_user.findings with input as given

	count(found) == 0
}
