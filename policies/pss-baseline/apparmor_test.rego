package trellis.rules.pss_baseline.apparmor_test

import data.trellis.fixture
import data.trellis.rules.pss_baseline.apparmor

test_field if {
	given := fixture.context({"appArmorProfile": {"type": "Unconfined"}})
	found := apparmor.findings with input as given

	fixture.paths(found) == ["spec.containers.0.securityContext.appArmorProfile.type"]
}

test_annotation if {
	base := fixture.pod({})
	given := fixture.having(base, ["object", "metadata", "annotations"], {
		"container.apparmor.security.beta.kubernetes.io/app": "unconfined",
		"container.apparmor.security.beta.kubernetes.io/log": "localhost/log",
	})
	found := apparmor.findings with input as given

	[finding.container | some finding in found] == ["app"]
}

test_confined if {
	given := fixture.context({"appArmorProfile": {"type": "Localhost"}})
	found := apparmor.findings with input as given

	count(found) == 0
}
