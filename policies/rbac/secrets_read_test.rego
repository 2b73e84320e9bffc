package trellis.rules.rbac.secrets_read_test

import data.trellis.fixture
import data.trellis.rules.rbac.secrets_read

test_list if {
	given := fixture.rbac("ClusterRole", {"rules": [{
		"apiGroups": [""],
		"resources": ["secrets"],
		"verbs": ["list"],
	}]})
	found := secrets_read.findings with input as given

	fixture.paths(found) == ["rules.0.resources"]
}

test_wildcards if {
	given := fixture.rbac("ClusterRole", {"rules": [{
		"apiGroups": ["*"],
		"resources": ["*"],
		"verbs": ["*"],
	}]})
	found := secrets_read.findings with input as given

	fixture.paths(found) == ["rules.0.resources"]
}

test_other_group if {
	given := fixture.rbac("ClusterRole", {"rules": [{
		"apiGroups": ["apps"],
		"resources": ["*"],
		"verbs": ["get"],
	}]})
	found := secrets_read.findings with input as given

	count(found) == 0
}

test_only_writes if {
	given := fixture.rbac("ClusterRole", {"rules": [{
		"apiGroups": [""],
		"resources": ["secrets"],
		"verbs": ["create"],
	}]})
	found := secrets_read.findings with input as given

	count(found) == 0
}

test_named if {
	given := fixture.rbac("ClusterRole", {"rules": [{
		"apiGroups": [""],
		"resourceNames": ["tls"],
		"resources": ["secrets"],
		"verbs": ["get"],
	}]})
	found := secrets_read.findings with input as given

	count(found) == 0
}
