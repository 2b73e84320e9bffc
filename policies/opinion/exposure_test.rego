package trellis.rules.opinion.exposure_test

import data.trellis.fixture
import data.trellis.rules.opinion.exposure

test_node_port if {
	given := fixture.of_kind("Service", {"apiVersion": "v1", "spec": {"type": "NodePort"}})
	found := exposure.findings with input as given

	fixture.paths(found) == ["spec.type"]
}

test_cluster_ip if {
	given := fixture.of_kind("Service", {"apiVersion": "v1", "spec": {}})
	found := exposure.findings with input as given

	count(found) == 0
}

test_plain_ingress if {
	given := fixture.of_kind("Ingress", {"apiVersion": "networking.k8s.io/v1", "spec": {}})
	found := exposure.findings with input as given

	fixture.paths(found) == ["spec.tls"]
}

test_ingress_with_tls if {
	given := fixture.of_kind("Ingress", {
		"apiVersion": "networking.k8s.io/v1",
		"spec": {"tls": [{"secretName": "web"}]},
	})
	found := exposure.findings with input as given

	count(found) == 0
}
