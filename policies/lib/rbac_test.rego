package trellis.rbac_test

import data.trellis.fixture
import data.trellis.rbac

test_wildcard_allows_any_verb if {
	given := fixture.rbac("Role", {})

	rbac.allows({"verbs": ["*"]}, ["get"]) with input as given
}

test_custom_resource_named_role if {
	given := fixture.of_kind("Role", {"apiVersion": "iam.example.com/v1"})

	not rbac.built_in with input as given
}
