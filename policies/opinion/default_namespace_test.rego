package trellis.rules.opinion.default_namespace_test

import data.trellis.fixture
import data.trellis.rules.opinion.default_namespace

test_default if {
	given := fixture.of_kind("Service", {"apiVersion": "v1", "metadata": {"namespace": "default"}})
	found := default_namespace.findings with input as given

	fixture.paths(found) == ["metadata.namespace"]
}

test_none if {
	given := fixture.of_kind("Service", {"apiVersion": "v1"})
	found := default_namespace.findings with input as given

	count(found) == 0
}
