package trellis.rules.ha.pdb_missing_test

import data.trellis.fixture
import data.trellis.rules.ha.pdb_missing

test_none if {
	given := fixture.scaled({"new_budget": {"kind": "PodDisruptionBudget"}})
	found := pdb_missing.findings with input as given

	fixture.written(found) == [{"kind": "PodDisruptionBudget"}]
}

test_near_miss_is_named if {
	given := fixture.scaled({"near_budget": "cart nearly does"})
	found := pdb_missing.findings with input as given

	[endswith(finding.message, "; cart nearly does") | some finding in found] == [true]
}

test_covered if {
	given := fixture.scaled({"budgets": [{"name": "web"}]})
	found := pdb_missing.findings with input as given

	count(found) == 0
}

test_one_replica if {
	given := fixture.scaled({"floor": 1})
	found := pdb_missing.findings with input as given

	count(found) == 0
}
