package trellis.rules.rbac.anonymous_test

import data.trellis.fixture
import data.trellis.rules.rbac.anonymous

test_anonymous if {
	given := fixture.rbac("RoleBinding", {"subjects": [{"kind": "User", "name": "system:anonymous"}]})
	found := anonymous.findings with input as given

	fixture.paths(found) == ["subjects.0.name"]
}

test_authenticated if {
	given := fixture.rbac("RoleBinding", {"subjects": [{"kind": "Group", "name": "system:authenticated"}]})
	found := anonymous.findings with input as given

	count(found) == 0
}
