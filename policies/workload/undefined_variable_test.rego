package trellis.rules.workload.undefined_variable_test

import data.trellis.fixture
import data.trellis.rules.workload.undefined_variable

test_capitals if {
	fact := {"container": "app", "name": "ID", "path": ["containers", 0, "args", 0]}
	given := fixture.having(fixture.pod({}), ["pod", "unexpanded"], [fact])
	found := undefined_variable.findings with input as given

	fixture.paths(found) == ["spec.containers.0.args.0"]
}

test_defined_later if {
	fact := {"container": "app", "later": true, "name": "id", "path": ["containers", 0, "args", 0]}
	given := fixture.having(fixture.pod({}), ["pod", "unexpanded"], [fact])
	found := undefined_variable.findings with input as given

	count(found) == 1
}

test_command_of_a_shell if {
	fact := {"container": "app", "name": "date", "path": ["containers", 0, "args", 0]}
	given := fixture.having(fixture.pod({}), ["pod", "unexpanded"], [fact])
	found := undefined_variable.findings with input as given

	count(found) == 0
}
