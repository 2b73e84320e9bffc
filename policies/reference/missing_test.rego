package trellis.rules.reference.missing_test

import data.trellis.fixture
import data.trellis.rules.reference.missing

test_near_miss if {
	fact := {"kind": "Secret", "name": "bd", "near_miss": "did you mean db?", "path": ["spec"]}
	given := fixture.having(fixture.pod({}), ["references", "missing"], [fact])
	found := missing.findings with input as given

	fixture.paths(found) == ["spec"]
}

test_merely_absent if {
	fact := {"absent": true, "kind": "Secret", "name": "db", "path": ["spec"]}
	given := fixture.having(fixture.pod({}), ["references", "missing"], [fact])
	found := missing.findings with input as given

	count(found) == 0
}

test_absent_in_strict if {
	base := fixture.having(fixture.pod({}), ["settings", "profile"], "strict")
	fact := {"absent": true, "kind": "Secret", "name": "db", "path": ["spec"]}
	given := fixture.having(base, ["references", "missing"], [fact])
	found := missing.findings with input as given

	count(found) == 1
}

test_monitor if {
	given := fixture.having(fixture.of_kind("ServiceMonitor", {}), ["monitor", "near_miss"], "it lacks a label")
	found := missing.findings with input as given

	fixture.paths(found) == ["spec.selector"]
}
