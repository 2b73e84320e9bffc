package trellis.rules.gardener.revision_history_test

import data.trellis.fixture
import data.trellis.rules.gardener.revision_history

test_default if {
	given := fixture.scaled({})
	found := revision_history.findings with input as given

	fixture.written(found) == [2]
}

test_two if {
	base := fixture.scaled({})
	given := fixture.having(base, ["object", "spec", "revisionHistoryLimit"], 2)
	found := revision_history.findings with input as given

	count(found) == 0
}
