package trellis.rules.gardener.ha_type_test

import data.trellis.fixture
import data.trellis.rules.gardener.ha_type

test_missing if {
	given := fixture.scaled({})
	found := ha_type.findings with input as given

	count(found) == 1
}

test_present if {
	key := "high-availability-config.resources.gardener.cloud/type"
	base := fixture.of_kind("Deployment", {"metadata": {"labels": {key: "server"}}})
	given := fixture.having(base, ["scale"], {})
	found := ha_type.findings with input as given

	count(found) == 0
}

test_skipped if {
	key := "high-availability-config.resources.gardener.cloud/skip"
	base := fixture.of_kind("Deployment", {"metadata": {"labels": {key: "true"}}})
	given := fixture.having(base, ["scale"], {})
	found := ha_type.findings with input as given

	count(found) == 0
}

test_unknown if {
	key := "high-availability-config.resources.gardener.cloud/type"
	given := fixture.of_kind("Deployment", {"metadata": {"labels": {key: "Controller"}}})
	found := ha_type.findings with input as given

	count(found) == 1
}

test_observability if {
	base := fixture.scaled({})
	given := fixture.having(base, ["object", "metadata", "labels"], {"gardener.cloud/role": "logging"})
	found := ha_type.findings with input as given

	count(found) == 0
}

test_autoscaler_of_a_labelled_workload if {
	base := fixture.of_kind("HorizontalPodAutoscaler", {})
	given := fixture.having(base, ["autoscaler"], {"target": {"gardener_replicas": 2, "name": "web"}})
	found := ha_type.findings with input as given

	count(found) == 1
}

test_autoscaler_of_another if {
	base := fixture.of_kind("HorizontalPodAutoscaler", {})
	given := fixture.having(base, ["autoscaler"], {"target": {"name": "web"}})
	found := ha_type.findings with input as given

	count(found) == 0
}
