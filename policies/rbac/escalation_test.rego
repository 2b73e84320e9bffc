package trellis.rules.rbac.escalation_test

import data.trellis.fixture
import data.trellis.rules.rbac.escalation

test_bind if {
	given := fixture.rbac("ClusterRole", {"rules": [{
		"apiGroups": ["rbac.authorization.k8s.io"],
		"resources": ["clusterroles"],
		"verbs": ["bind"],
	}]})
	found := escalation.findings with input as given

	fixture.paths(found) == ["rules.0.verbs"]
}

test_all_verbs_on_roles if {
	given := fixture.rbac("ClusterRole", {"rules": [{
		"apiGroups": ["rbac.authorization.k8s.io"],
		"resources": ["roles"],
		"verbs": ["*"],
	}]})
	found := escalation.findings with input as given

	fixture.paths(found) == ["rules.0.verbs"]
}

test_impersonate if {
	given := fixture.rbac("ClusterRole", {"rules": [{
		"apiGroups": [""],
		"resources": ["users"],
		"verbs": ["impersonate"],
	}]})
	found := escalation.findings with input as given

	fixture.paths(found) == ["rules.0.verbs"]
}

test_exec if {
	given := fixture.rbac("ClusterRole", {"rules": [{
		"apiGroups": [""],
		"resources": ["pods/exec"],
		"verbs": ["create"],
	}]})
	found := escalation.findings with input as given

	fixture.paths(found) == ["rules.0.verbs"]
}

test_other_group if {
	given := fixture.rbac("ClusterRole", {"rules": [{
		"apiGroups": ["example.com"],
		"resources": ["roles"],
		"verbs": ["bind"],
	}]})
	found := escalation.findings with input as given

	count(found) == 0
}

test_reading_roles if {
	given := fixture.rbac("ClusterRole", {"rules": [{
		"apiGroups": ["rbac.authorization.k8s.io"],
		"resources": ["roles"],
		"verbs": ["get"],
	}]})
	found := escalation.findings with input as given

	count(found) == 0
}

test_attach if {
	given := fixture.rbac("Role", {"rules": [{"apiGroups": [""], "resources": ["pods/attach"], "verbs": ["create"]}]})
	found := escalation.findings with input as given

	{finding.message | some finding in found} == {`Role "web" may attach to pods`}
}
