package trellis.rules.workload.autoscaler_target_test

import data.trellis.fixture
import data.trellis.rules.workload.autoscaler_target

test_dangling if {
	base := fixture.of_kind("ScaledObject", {"spec": {"scaleTargetRef": {"name": "wbe"}}})
	given := fixture.having(base, ["autoscaler", "dangling"], true)
	found := autoscaler_target.findings with input as given

	fixture.paths(found) == ["spec.scaleTargetRef"]
}

test_linked if {
	base := fixture.of_kind("HorizontalPodAutoscaler", {})
	given := fixture.having(base, ["autoscaler"], {})
	found := autoscaler_target.findings with input as given

	count(found) == 0
}

test_near_miss_is_left_to_another_rule if {
	base := fixture.of_kind("ScaledObject", {"spec": {"scaleTargetRef": {"name": "wbe"}}})
	given := fixture.having(base, ["autoscaler"], {"dangling": true, "near_miss": "did you mean web?"})
	found := autoscaler_target.findings with input as given

	count(found) == 0
}
