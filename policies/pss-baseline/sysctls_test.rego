package trellis.rules.pss_baseline.sysctls_test

import data.trellis.fixture
import data.trellis.rules.pss_baseline.sysctls

test_unsafe if {
	given := fixture.pod({"securityContext": {"sysctls": [{"name": "net.core.somaxconn"}]}})
	found := sysctls.findings with input as given

	fixture.paths(found) == ["spec.securityContext.sysctls.0.name"]
}

test_safe if {
	given := fixture.pod({"securityContext": {"sysctls": [{"name": "net.ipv4.tcp_rmem"}]}})
	found := sysctls.findings with input as given

	count(found) == 0
}

test_not_yet_safe if {
	base := fixture.pod({"securityContext": {"sysctls": [{"name": "net.ipv4.tcp_rmem"}]}})
	given := fixture.having(base, ["settings", "kubernetes_minor"], 31)
	found := sysctls.findings with input as given

	count(found) == 1
}
