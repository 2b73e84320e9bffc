package trellis.rules.ha.pdb_selects_nothing_test

import data.trellis.fixture
import data.trellis.rules.ha.pdb_selects_nothing

test_dangling if {
	base := fixture.of_kind("PodDisruptionBudget", {"spec": {"minAvailable": 2}})
	given := fixture.having(base, ["budget"], {"dangling": true})
	found := pdb_selects_nothing.findings with input as given

	fixture.paths(found) == ["spec.selector"]
}

test_linked if {
	base := fixture.of_kind("PodDisruptionBudget", {"spec": {"minAvailable": 2}})
	given := fixture.having(base, ["budget"], {})
	found := pdb_selects_nothing.findings with input as given

	count(found) == 0
}
