package trellis.rules.ha.webhook_denial_test

import data.trellis.fixture
import data.trellis.rules.ha.webhook_denial

test_denied if {
	base := fixture.scaled({})
	given := fixture.having(base, ["denial"], "it is odd")
	found := webhook_denial.findings with input as given

	count(found) == 1
}

test_admitted if {
	given := fixture.scaled({})
	found := webhook_denial.findings with input as given

	count(found) == 0
}
