package trellis.rules.opinion.pod_creation_test

import data.trellis.fixture
import data.trellis.rules.opinion.pod_creation

test_through_a_job if {
	given := fixture.rbac("Role", {"rules": [{"apiGroups": ["batch"], "resources": ["jobs"], "verbs": ["*"]}]})
	found := pod_creation.findings with input as given

	fixture.paths(found) == ["rules.0.verbs"]
}

test_reads_only if {
	given := fixture.rbac("Role", {"rules": [{"apiGroups": [""], "resources": ["pods"], "verbs": ["get"]}]})
	found := pod_creation.findings with input as given

	count(found) == 0
}

test_other_group if {
	given := fixture.rbac("Role", {"rules": [{
		"apiGroups": ["example.com"],
		"resources": ["jobs"],
		"verbs": ["create"],
	}]})
	found := pod_creation.findings with input as given

	count(found) == 0
}
