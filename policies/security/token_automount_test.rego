package trellis.rules.security.token_automount_test

import data.trellis.fixture
import data.trellis.rules.security.token_automount

test_by_default if {
	given := fixture.pod({})
	found := token_automount.findings with input as given

	fixture.paths(found) == ["spec.automountServiceAccountToken"]
}

test_account_declines if {
	base := fixture.pod({})
	given := fixture.having(base, ["pod", "account_automount"], false)
	found := token_automount.findings with input as given

	count(found) == 0
}

test_pod_decides if {
	base := fixture.pod({"automountServiceAccountToken": true})
	given := fixture.having(base, ["pod", "account_automount"], false)
	found := token_automount.findings with input as given

	count(found) == 1
}
