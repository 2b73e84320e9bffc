package trellis.rules.gardener.ha_annotations_test

import data.trellis.fixture
import data.trellis.rules.gardener.ha_annotations

test_count_in_words if {
	key := "high-availability-config.resources.gardener.cloud/replicas"
	given := fixture.of_kind("Deployment", {"metadata": {"annotations": {key: "two"}}})
	found := ha_annotations.findings with input as given

	count(found) == 1
}

test_count if {
	key := "high-availability-config.resources.gardener.cloud/replicas"
	given := fixture.of_kind("Deployment", {"metadata": {"annotations": {key: "3"}}})
	found := ha_annotations.findings with input as given

	count(found) == 0
}

test_yes if {
	key := "high-availability-config.resources.gardener.cloud/host-spread"
	given := fixture.of_kind("Deployment", {"metadata": {"annotations": {key: "yes"}}})
	found := ha_annotations.findings with input as given

	count(found) == 1
}

test_boolean if {
	key := "high-availability-config.resources.gardener.cloud/zone-pinning"
	given := fixture.of_kind("Namespace", {"metadata": {"annotations": {key: "True"}}})
	found := ha_annotations.findings with input as given

	count(found) == 0
}

test_spaces if {
	key := "high-availability-config.resources.gardener.cloud/zones"
	given := fixture.of_kind("Namespace", {"metadata": {"annotations": {key: "a, b"}}})
	found := ha_annotations.findings with input as given

	count(found) == 1
}

test_skip_false if {
	key := "high-availability-config.resources.gardener.cloud/skip"
	given := fixture.of_kind("Deployment", {"metadata": {"labels": {key: "false"}}})
	found := ha_annotations.findings with input as given

	count(found) == 1
}

test_tolerance_as_a_label if {
	key := "high-availability-config.resources.gardener.cloud/failure-tolerance-type"
	given := fixture.of_kind("Namespace", {"metadata": {"labels": {key: "zone"}}})
	found := ha_annotations.findings with input as given

	count(found) == 1
}

test_empty_tolerance if {
	key := "high-availability-config.resources.gardener.cloud/failure-tolerance-type"
	given := fixture.of_kind("Namespace", {"metadata": {"annotations": {key: ""}}})
	found := ha_annotations.findings with input as given

	count(found) == 0
}
