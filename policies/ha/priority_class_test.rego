package trellis.rules.ha.priority_class_test

import data.trellis.fixture
import data.trellis.rules.ha.priority_class

test_missing if {
	given := fixture.pod({})
	found := priority_class.findings with input as given

	fixture.paths(found) == ["spec.priorityClassName"]
}

test_present if {
	given := fixture.pod({"priorityClassName": "high"})
	found := priority_class.findings with input as given

	count(found) == 0
}

test_job if {
	base := fixture.pod({})
	given := fixture.having(base, ["pod", "long_running"], false)
	found := priority_class.findings with input as given

	count(found) == 0
}
