package trellis.rules.pss_restricted.privilege_escalation_test

import data.trellis.fixture
import data.trellis.rules.pss_restricted.privilege_escalation

test_unset if {
	given := fixture.pod({})
	found := privilege_escalation.findings with input as given

	fixture.written(found) == [false]
}

test_allowed if {
	given := fixture.context({"allowPrivilegeEscalation": true})
	found := privilege_escalation.findings with input as given

	fixture.paths(found) == ["spec.containers.0.securityContext.allowPrivilegeEscalation"]
}

test_forbidden if {
	given := fixture.context({"allowPrivilegeEscalation": false})
	found := privilege_escalation.findings with input as given

	count(found) == 0
}

test_windows if {
	given := fixture.pod({"os": {"name": "windows"}})
	found := privilege_escalation.findings with input as given

	count(found) == 0
}

test_unset_in_a_partial_template if {
	base := fixture.pod({})
	given := fixture.having(base, ["pod", "partial"], true)
	found := privilege_escalation.findings with input as given

	count(found) == 0
}

test_no_fix_beside_privileged if {
	given := fixture.context({"privileged": true})
	found := privilege_escalation.findings with input as given

	[count(found), fixture.written(found)] == [1, []]
}
