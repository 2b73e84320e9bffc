package trellis.gardener_test

import data.trellis.fixture
import data.trellis.gardener

test_observability if {
	given := fixture.of_kind("Deployment", {"metadata": {"labels": {"gardener.cloud/role": "logging"}}})

	gardener.observability with input as given
}

test_other_role if {
	given := fixture.of_kind("Deployment", {"metadata": {"labels": {"gardener.cloud/role": "seed"}}})

	not gardener.observability with input as given
}
