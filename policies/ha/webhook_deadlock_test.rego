package trellis.rules.ha.webhook_deadlock_test

import data.trellis.fixture
import data.trellis.rules.ha.webhook_deadlock

test_fails_closed_by_default if {
	base := fixture.of_kind("MutatingWebhookConfiguration", {"webhooks": [{}]})
	given := fixture.having(base, ["intercepted"], [{"index": 0, "workload": "Deployment"}])
	found := webhook_deadlock.findings with input as given

	fixture.paths(found) == ["webhooks.0.failurePolicy"]
}

test_fails_open if {
	base := fixture.of_kind("MutatingWebhookConfiguration", {"webhooks": [{"failurePolicy": "Ignore"}]})
	given := fixture.having(base, ["intercepted"], [{"index": 0, "workload": "Deployment"}])
	found := webhook_deadlock.findings with input as given

	count(found) == 0
}
