package trellis.rules.rbac.cluster_admin_test

import data.trellis.fixture
import data.trellis.rules.rbac.cluster_admin

test_cluster_admin if {
	given := fixture.rbac("RoleBinding", {"roleRef": {"kind": "ClusterRole", "name": "cluster-admin"}})
	found := cluster_admin.findings with input as given

	fixture.paths(found) == ["roleRef.name"]
}

test_role_of_the_same_name if {
	given := fixture.rbac("RoleBinding", {"roleRef": {"kind": "Role", "name": "cluster-admin"}})
	found := cluster_admin.findings with input as given

	count(found) == 0
}
