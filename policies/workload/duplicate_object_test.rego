package trellis.rules.workload.duplicate_object_test

import data.trellis.fixture
import data.trellis.rules.workload.duplicate_object

test_repeated if {
	base := fixture.of_kind("ConfigMap", {})
	given := fixture.having(base, ["repeated"], true)
	found := duplicate_object.findings with input as given

	fixture.paths(found) == ["metadata.name"]
}

test_single if {
	given := fixture.of_kind("ConfigMap", {})
	found := duplicate_object.findings with input as given

	count(found) == 0
}
