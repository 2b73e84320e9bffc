package trellis.rules.ha.replicas_with_autoscaler_test

import data.trellis.fixture
import data.trellis.rules.ha.replicas_with_autoscaler

test_both if {
	base := fixture.scaled({"autoscaler": "web"})
	given := fixture.having(base, ["object", "spec", "replicas"], 3)
	found := replicas_with_autoscaler.findings with input as given

	fixture.paths(found) == ["spec.replicas"]
}

test_unset if {
	given := fixture.scaled({"autoscaler": "web"})
	found := replicas_with_autoscaler.findings with input as given

	count(found) == 0
}

test_no_autoscaler if {
	base := fixture.scaled({})
	given := fixture.having(base, ["object", "spec", "replicas"], 3)
	found := replicas_with_autoscaler.findings with input as given

	count(found) == 0
}

test_webhook_manages_it if {
	base := fixture.scaled({"autoscaler": "web", "gardener_replicas": 2, "webhook": true})
	given := fixture.having(base, ["object", "spec", "replicas"], 1)
	found := replicas_with_autoscaler.findings with input as given

	count(found) == 0
}

test_lends_its_template if {
	base := fixture.scaled({"autoscaler": "web", "lends_template": true})
	given := fixture.having(base, ["object", "spec", "replicas"], 3)
	found := replicas_with_autoscaler.findings with input as given

	count(found) == 0
}
