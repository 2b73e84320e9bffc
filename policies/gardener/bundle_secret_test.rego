package trellis.rules.gardener.bundle_secret_test

import data.trellis.fixture
import data.trellis.rules.gardener.bundle_secret

test_missing if {
	base := fixture.of_kind("ManagedResource", {"spec": {"secretRefs": [{"name": "a"}, {"name": "b"}]}})
	given := fixture.having(base, ["missing_secrets"], ["b"])
	found := bundle_secret.findings with input as given

	fixture.paths(found) == ["spec.secretRefs.1.name"]
}

test_present if {
	given := fixture.of_kind("ManagedResource", {"spec": {"secretRefs": [{"name": "a"}, {"name": "b"}]}})
	found := bundle_secret.findings with input as given

	count(found) == 0
}
