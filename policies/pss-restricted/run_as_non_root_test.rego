package trellis.rules.pss_restricted.run_as_non_root_test

import data.trellis.fixture
import data.trellis.rules.pss_restricted.run_as_non_root

test_unset if {
	given := fixture.pod({})
	found := run_as_non_root.findings with input as given

	fixture.paths(found) == ["spec.containers.0.securityContext.runAsNonRoot"]
}

test_inherited if {
	given := fixture.pod({"securityContext": {"runAsNonRoot": true}})
	found := run_as_non_root.findings with input as given

	count(found) == 0
}

test_one_finding_for_a_false_pod if {
	given := fixture.pod({"securityContext": {"runAsNonRoot": false}})
	found := run_as_non_root.findings with input as given

	fixture.paths(found) == ["spec.securityContext.runAsNonRoot"]
}

test_container_overrides_the_pod if {
	base := fixture.context({"runAsNonRoot": false})
	given := fixture.having(base, ["object", "spec", "securityContext"], {"runAsNonRoot": true})
	found := run_as_non_root.findings with input as given

	fixture.paths(found) == ["spec.containers.0.securityContext.runAsNonRoot"]
}

test_user_namespace if {
	given := fixture.pod({"hostUsers": false})
	found := run_as_non_root.findings with input as given

	count(found) == 0
}

test_no_fix_for_user_zero if {
	given := fixture.context({"runAsUser": 0})
	found := run_as_non_root.findings with input as given

	[count(found), fixture.written(found)] == [1, []]
}
