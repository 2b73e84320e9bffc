package trellis.rules.reference.port_test

import data.trellis.fixture
import data.trellis.rules.reference.port

test_certain if {
	fact := {"certain": true, "near_miss": "", "of_pods": true, "path": [], "target": "Service", "wanted": "81"}
	given := fixture.having(fixture.of_kind("Ingress", {}), ["references", "ports"], [fact])
	found := port.findings with input as given

	[object.get(one, "severity", "") | some one in found] == [""]
}

test_tolerated_by_nginx if {
	base := fixture.of_kind("Ingress", {"spec": {"ingressClassName": "nginx"}})
	fact := {"certain": true, "near_miss": "", "of_pods": true, "path": [], "target": "Service", "wanted": "81"}
	given := fixture.having(base, ["references", "ports"], [fact])
	found := port.findings with input as given

	[object.get(one, "severity", "") | some one in found] == ["warning"]
}

test_target_port if {
	fact := {"declared": 8080, "index": 0, "target": 8088}
	given := fixture.having(fixture.of_kind("Service", {}), ["service", "missed_ports"], [fact])
	found := port.findings with input as given

	fixture.paths(found) == ["spec.ports.0.targetPort"]
}

test_scraped_port if {
	base := fixture.of_kind("ServiceMonitor", {"spec": {"endpoints": [{"port": "metrics"}]}})
	given := fixture.having(base, ["monitor"], {"port_names": ["http"], "service": "Service"})
	found := port.findings with input as given

	[object.get(one, "severity", "") | some one in found] == ["warning"]
}

test_scraped_port_is_there if {
	base := fixture.of_kind("ServiceMonitor", {"spec": {"endpoints": [{"port": "http"}]}})
	given := fixture.having(base, ["monitor"], {"port_names": ["http"], "service": "Service"})
	found := port.findings with input as given

	count(found) == 0
}
