package trellis.rules.pss_baseline.proc_mount_test

import data.trellis.fixture
import data.trellis.rules.pss_baseline.proc_mount

test_unmasked if {
	given := fixture.context({"procMount": "Unmasked"})
	found := proc_mount.findings with input as given

	fixture.paths(found) == ["spec.containers.0.securityContext.procMount"]
}

test_user_namespace if {
	base := fixture.context({"procMount": "Unmasked"})
	given := fixture.having(base, ["object", "spec", "hostUsers"], false)
	found := proc_mount.findings with input as given

	count(found) == 0
}

test_user_namespace_before_the_relaxation if {
	base := fixture.context({"procMount": "Unmasked"})
	more := fixture.having(base, ["object", "spec", "hostUsers"], false)
	given := fixture.having(more, ["settings", "kubernetes_minor"], 34)
	found := proc_mount.findings with input as given

	fixture.paths(found) == ["spec.containers.0.securityContext.procMount"]
}
