package trellis.rules.reference.hook_order_test

import data.trellis.fixture
import data.trellis.rules.reference.hook_order

test_ordinary if {
	fact := {"order": "ordinary", "path": ["spec"], "target": "Secret"}
	given := fixture.having(fixture.pod({}), ["references", "late"], [fact])
	found := hook_order.findings with input as given

	[object.get(one, "severity", "") | some one in found] == [""]
}

test_by_name if {
	fact := {"order": "name", "path": ["spec"], "target": "Secret"}
	given := fixture.having(fixture.pod({}), ["references", "late"], [fact])
	found := hook_order.findings with input as given

	[object.get(one, "severity", "") | some one in found] == ["warning"]
}

test_in_time if {
	given := fixture.pod({})
	found := hook_order.findings with input as given

	count(found) == 0
}
