package trellis.rules.security.default_service_account_test

import data.trellis.fixture
import data.trellis.rules.security.default_service_account

test_by_default if {
	given := fixture.pod({})
	found := default_service_account.findings with input as given

	fixture.paths(found) == ["spec.serviceAccountName"]
}

test_no_token if {
	given := fixture.pod({"automountServiceAccountToken": false})
	found := default_service_account.findings with input as given

	count(found) == 0
}

test_own_account if {
	base := fixture.pod({})
	given := fixture.having(base, ["pod", "account"], "web")
	found := default_service_account.findings with input as given

	count(found) == 0
}
