package trellis.rules.gardener.priority_class_test

import data.trellis.fixture
import data.trellis.rules.gardener.priority_class

test_missing if {
	given := fixture.pod({})
	found := priority_class.findings with input as given

	fixture.paths(found) == ["spec.priorityClassName"]
}

test_home_made if {
	given := fixture.pod({"priorityClassName": "gardener-shoot-system-100"})
	found := priority_class.findings with input as given

	fixture.paths(found) == ["spec.priorityClassName"]
}

test_known if {
	given := fixture.pod({"priorityClassName": "gardener-garden-system-200"})
	found := priority_class.findings with input as given

	count(found) == 0
}
