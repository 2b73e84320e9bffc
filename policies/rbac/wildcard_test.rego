package trellis.rules.rbac.wildcard_test

import data.trellis.fixture
import data.trellis.rules.rbac.wildcard

test_resources if {
	given := fixture.rbac("ClusterRole", {"rules": [{
		"apiGroups": ["apps"],
		"resources": ["*"],
		"verbs": ["get"],
	}]})
	found := wildcard.findings with input as given

	fixture.paths(found) == ["rules.0.resources"]
}

test_one_finding_a_rule if {
	given := fixture.rbac("ClusterRole", {"rules": [{
		"apiGroups": ["*"],
		"resources": ["*"],
		"verbs": ["*"],
	}]})
	found := wildcard.findings with input as given

	fixture.paths(found) == ["rules.0.apiGroups"]
}

test_listed if {
	given := fixture.rbac("ClusterRole", {"rules": [{
		"apiGroups": ["apps"],
		"resources": ["deployments"],
		"verbs": ["get"],
	}]})
	found := wildcard.findings with input as given

	count(found) == 0
}
