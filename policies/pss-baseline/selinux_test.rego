package trellis.rules.pss_baseline.selinux_test

import data.trellis.fixture
import data.trellis.rules.pss_baseline.selinux

test_user_role_and_type if {
	given := fixture.context({"seLinuxOptions": {"level": "s0", "role": "r", "type": "spc_t", "user": "u"}})
	found := selinux.findings with input as given

	count(found) == 3
}

test_type_that_came_later if {
	base := fixture.context({"seLinuxOptions": {"type": "container_engine_t"}})
	given := fixture.having(base, ["settings", "kubernetes_minor"], 30)
	found := selinux.findings with input as given

	fixture.paths(found) == ["spec.containers.0.securityContext.seLinuxOptions.type"]
}

test_container_type if {
	given := fixture.context({"seLinuxOptions": {"type": "container_engine_t", "user": ""}})
	found := selinux.findings with input as given

	count(found) == 0
}
