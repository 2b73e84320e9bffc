package trellis.rules.ha.pdb_unhealthy_eviction_test

import data.trellis.fixture
import data.trellis.rules.ha.pdb_unhealthy_eviction

test_unset if {
	base := fixture.of_kind("PodDisruptionBudget", {"spec": {"minAvailable": 2}})
	given := fixture.having(base, ["budget"], {})
	found := pdb_unhealthy_eviction.findings with input as given

	fixture.written(found) == ["AlwaysAllow"]
}

test_always_allow if {
	base := fixture.of_kind("PodDisruptionBudget", {"spec": {"unhealthyPodEvictionPolicy": "AlwaysAllow"}})
	given := fixture.having(base, ["budget"], {})
	found := pdb_unhealthy_eviction.findings with input as given

	count(found) == 0
}
