package trellis.rules.pss_restricted.proc_mount_test

import data.trellis.fixture
import data.trellis.rules.pss_restricted.proc_mount

test_user_namespace if {
	base := fixture.context({"procMount": "Unmasked"})
	given := fixture.having(base, ["object", "spec", "hostUsers"], false)
	found := proc_mount.findings with input as given

	fixture.paths(found) == ["spec.containers.0.securityContext.procMount"]
}

test_otherwise_left_to_baseline if {
	given := fixture.context({"procMount": "Unmasked"})
	found := proc_mount.findings with input as given

	count(found) == 0
}
