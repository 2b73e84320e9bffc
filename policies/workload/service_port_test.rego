package trellis.rules.workload.service_port_test

import data.trellis.fixture
import data.trellis.rules.workload.service_port

test_unknown_name if {
	base := fixture.of_kind("Service", {"spec": {"ports": [{"targetPort": "http"}]}})
	given := fixture.having(base, ["service"], {"port_names": {"TCP": ["web"]}})
	found := service_port.findings with input as given

	fixture.paths(found) == ["spec.ports.0.targetPort"]
}

test_other_protocol if {
	base := fixture.of_kind("Service", {"spec": {"ports": [{"targetPort": "http"}]}})
	given := fixture.having(base, ["service"], {"port_names": {"UDP": ["http"]}})
	found := service_port.findings with input as given

	count(found) == 1
}

test_known_name if {
	base := fixture.of_kind("Service", {"spec": {"ports": [{"targetPort": "web"}]}})
	given := fixture.having(base, ["service"], {"port_names": {"TCP": ["web"]}})
	found := service_port.findings with input as given

	count(found) == 0
}

test_number if {
	base := fixture.of_kind("Service", {"spec": {"ports": [{"targetPort": 8080}]}})
	given := fixture.having(base, ["service"], {"port_names": {"TCP": ["web"]}})
	found := service_port.findings with input as given

	count(found) == 0
}

test_pods_unknown if {
	base := fixture.of_kind("Service", {"spec": {"ports": [{"targetPort": "http"}]}})
	given := fixture.having(base, ["service"], {})
	found := service_port.findings with input as given

	count(found) == 0
}
