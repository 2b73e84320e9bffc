package trellis.rules.workload.service_selects_nothing_test

import data.trellis.fixture
import data.trellis.rules.workload.service_selects_nothing

test_dangling if {
	base := fixture.of_kind("Service", {"spec": {"ports": [{"targetPort": 80}]}})
	given := fixture.having(base, ["service"], {"dangling": true})
	found := service_selects_nothing.findings with input as given

	fixture.paths(found) == ["spec.selector"]
}

test_linked if {
	base := fixture.of_kind("Service", {"spec": {"ports": [{"targetPort": 80}]}})
	given := fixture.having(base, ["service"], {"port_names": ["web"]})
	found := service_selects_nothing.findings with input as given

	count(found) == 0
}
