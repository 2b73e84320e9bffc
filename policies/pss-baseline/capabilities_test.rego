package trellis.rules.pss_baseline.capabilities_test

import data.trellis.fixture
import data.trellis.rules.pss_baseline.capabilities

test_one_finding_names_them_all if {
	given := fixture.context({"capabilities": {"add": ["SYS_ADMIN", "CHOWN", "NET_RAW"]}})
	found := capabilities.findings with input as given

	{finding.message | some finding in found} == {`container "app" adds NET_RAW, SYS_ADMIN`}
}

test_default_set if {
	given := fixture.context({"capabilities": {"add": ["CHOWN"]}})
	found := capabilities.findings with input as given

	count(found) == 0
}
