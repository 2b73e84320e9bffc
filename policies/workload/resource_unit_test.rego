package trellis.rules.workload.resource_unit_test

import data.trellis.fixture
import data.trellis.rules.workload.resource_unit

test_swapped_units if {
	given := fixture.container({"resources": {"limits": {"cpu": "500Mi", "memory": "256m"}}})
	found := resource_unit.findings with input as given

	sort(fixture.written(found)) == ["256Mi", "500m"]
}

test_missing_units if {
	given := fixture.container({"resources": {"requests": {"cpu": 250, "memory": "512"}}})
	found := resource_unit.findings with input as given

	fixture.paths(found) == [
		"spec.containers.0.resources.requests.cpu",
		"spec.containers.0.resources.requests.memory",
	]
}

test_fraction_of_a_millicore if {
	given := fixture.container({"resources": {"requests": {"cpu": "0.5m"}}})
	found := resource_unit.findings with input as given

	fixture.paths(found) == ["spec.containers.0.resources.requests.cpu"]
}

test_usual_amounts if {
	given := fixture.container({"resources": {
		"limits": {"cpu": 128, "memory": "1G"},
		"requests": {"cpu": "0.5", "memory": 134217728},
	}})
	found := resource_unit.findings with input as given

	count(found) == 0
}

test_fractions_and_zero if {
	given := fixture.container({"resources": {
		"limits": {"memory": "0.1Gi"},
		"requests": {"cpu": "0m", "ephemeral-storage": 0, "memory": "107374182400m"},
	}})
	found := resource_unit.findings with input as given

	count(found) == 0
}

test_device if {
	given := fixture.container({"resources": {"limits": {"example.com/gpu-memory": 3000}}})
	found := resource_unit.findings with input as given

	count(found) == 0
}

test_pod_level_and_volumes if {
	given := fixture.pod({
		"resources": {"limits": {"cpu": "2Gi"}},
		"volumes": [
			{"emptyDir": {"sizeLimit": "64m"}},
			{"emptyDir": {"sizeLimit": "64Mi"}},
			{"ephemeral": {"volumeClaimTemplate": {"spec": {"resources": {"requests": {"storage": 10}}}}}},
		],
	})
	found := resource_unit.findings with input as given

	fixture.paths(found) == [
		"spec.resources.limits.cpu",
		"spec.volumes.0.emptyDir.sizeLimit",
		"spec.volumes.2.ephemeral.volumeClaimTemplate.spec.resources.requests.storage",
	]
}

test_claim if {
	given := fixture.of_kind("PersistentVolumeClaim", {
		"apiVersion": "v1",
		"spec": {"resources": {"requests": {"storage": "500m"}}},
	})
	found := resource_unit.findings with input as given

	fixture.paths(found) == ["spec.resources.requests.storage"]
}

test_claim_template if {
	given := fixture.of_kind("StatefulSet", {
		"apiVersion": "apps/v1",
		"spec": {"volumeClaimTemplates": [{"spec": {"resources": {"requests": {"storage": 8}}}}]},
	})
	found := resource_unit.findings with input as given

	fixture.paths(found) == ["spec.volumeClaimTemplates.0.spec.resources.requests.storage"]
}

test_quota if {
	given := fixture.of_kind("ResourceQuota", {
		"apiVersion": "v1",
		"spec": {"hard": {"limits.cpu": "1k", "pods": 10, "requests.cpu": 1000, "requests.memory": "800m"}},
	})
	found := resource_unit.findings with input as given

	fixture.paths(found) == ["spec.hard.requests.memory"]
}

test_limit_range if {
	given := fixture.of_kind("LimitRange", {
		"apiVersion": "v1",
		"spec": {"limits": [{
			"default": {"cpu": 500},
			"max": {"cpu": 500},
			"maxLimitRequestRatio": {"memory": 2},
		}]},
	})
	found := resource_unit.findings with input as given

	fixture.paths(found) == ["spec.limits.0.default.cpu"]
}

test_autoscaler if {
	given := fixture.of_kind("HorizontalPodAutoscaler", {
		"apiVersion": "autoscaling/v2",
		"spec": {"metrics": [
			{"resource": {"name": "memory", "target": {"averageValue": "500m"}}},
			{"resource": {"name": "cpu", "target": {"averageValue": "500m"}}},
		]},
	})
	found := resource_unit.findings with input as given

	fixture.paths(found) == ["spec.metrics.0.resource.target.averageValue"]
}

test_vertical_autoscaler if {
	given := fixture.of_kind("VerticalPodAutoscaler", {
		"apiVersion": "autoscaling.k8s.io/v1",
		"spec": {"resourcePolicy": {"containerPolicies": [{"minAllowed": {"memory": "50m"}}]}},
	})
	found := resource_unit.findings with input as given

	fixture.paths(found) == ["spec.resourcePolicy.containerPolicies.0.minAllowed.memory"]
}

test_large_machine if {
	given := fixture.container({"resources": {
		"limits": {"cpu": "100", "google.com/tpu": 8},
		"requests": {"cpu": "100", "memory": "100G"},
	}})
	found := resource_unit.findings with input as given

	count(found) == 0
}
