package trellis.rules.reference.key_test

import data.trellis.fixture
import data.trellis.rules.reference.key

test_certain if {
	fact := {"certain": true, "path": ["spec"], "target": "Secret", "wanted": "a"}
	given := fixture.having(fixture.pod({}), ["references", "keys"], [fact])
	found := key.findings with input as given

	[object.get(one, "severity", "") | some one in found] == [""]
}

test_possible if {
	fact := {"path": ["spec"], "target": "Secret", "wanted": "a"}
	given := fixture.having(fixture.pod({}), ["references", "keys"], [fact])
	found := key.findings with input as given

	[object.get(one, "severity", "") | some one in found] == ["warning"]
}

test_empty_target if {
	fact := {"certain": true, "empty": true, "path": ["spec"], "target": "Secret", "wanted": "a"}
	given := fixture.having(fixture.pod({}), ["references", "keys"], [fact])
	found := key.findings with input as given

	[object.get(one, "severity", "") | some one in found] == ["warning"]
}

test_all_there if {
	given := fixture.pod({})
	found := key.findings with input as given

	count(found) == 0
}
