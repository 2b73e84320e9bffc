package trellis.rules.ha.pdb_overlap_test

import data.trellis.fixture
import data.trellis.rules.ha.pdb_overlap

test_two if {
	given := fixture.scaled({"budgets": [{"certain": true, "name": "a"}, {"certain": true, "name": "b"}]})
	found := pdb_overlap.findings with input as given

	count(found) == 1
}

test_second_is_only_possible if {
	given := fixture.scaled({"budgets": [{"certain": true, "name": "a"}, {"name": "b"}]})
	found := pdb_overlap.findings with input as given

	count(found) == 0
}
