package trellis.rules.ha.replicas_test

import data.trellis.fixture
import data.trellis.rules.ha.replicas

test_one if {
	given := fixture.scaled({"floor": 1})
	found := replicas.findings with input as given

	fixture.written(found) == [2]
}

test_two if {
	given := fixture.scaled({})
	found := replicas.findings with input as given

	count(found) == 0
}

test_zero_is_deliberate if {
	given := fixture.scaled({"floor": 0})
	found := replicas.findings with input as given

	count(found) == 0
}

test_gardener_asks_for_one if {
	given := fixture.scaled({"floor": 1, "gardener_replicas": 1})
	found := replicas.findings with input as given

	count(found) == 0
}

test_left_to_the_autoscaler if {
	given := fixture.scaled({"autoscaler": "web", "floor": 1})
	found := replicas.findings with input as given

	count(found) == 0
}

test_observability if {
	base := fixture.scaled({"floor": 1, "webhook": true})
	given := fixture.having(base, ["object", "metadata", "labels"], {"gardener.cloud/role": "monitoring"})
	found := replicas.findings with input as given

	count(found) == 0
}

test_on_the_autoscaler if {
	base := fixture.of_kind("HorizontalPodAutoscaler", {})
	given := fixture.having(base, ["autoscaler"], {"ceiling": 8, "target": {"floor": 1, "name": "web"}})
	found := replicas.findings with input as given

	fixture.paths(found) == ["spec.minReplicas"]
}

test_no_fix_for_a_workload_that_must_be_alone if {
	given := fixture.having(fixture.scaled({"floor": 1}), ["object", "spec", "strategy", "type"], "Recreate")
	found := replicas.findings with input as given

	[count(found), fixture.written(found)] == [1, []]
}
