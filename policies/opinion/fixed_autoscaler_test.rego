package trellis.rules.opinion.fixed_autoscaler_test

import data.trellis.fixture
import data.trellis.rules.opinion.fixed_autoscaler

test_default_floor if {
	given := fixture.of_kind("HorizontalPodAutoscaler", {
		"apiVersion": "autoscaling/v2",
		"spec": {"maxReplicas": 1},
	})
	found := fixed_autoscaler.findings with input as given

	fixture.paths(found) == ["spec.maxReplicas"]
}

test_range if {
	given := fixture.of_kind("HorizontalPodAutoscaler", {
		"apiVersion": "autoscaling/v2",
		"spec": {"maxReplicas": 3, "minReplicas": 2},
	})
	found := fixed_autoscaler.findings with input as given

	count(found) == 0
}
