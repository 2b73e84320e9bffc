package trellis.rules.workload.collision_test

import data.trellis.fixture
import data.trellis.rules.workload.collision

test_same_port if {
	given := fixture.pod({"containers": [
		{"name": "app", "ports": [{"containerPort": 80}]},
		{"name": "proxy", "ports": [{"containerPort": 80, "protocol": "TCP"}]},
	]})
	found := collision.findings with input as given

	fixture.paths(found) == ["spec.containers.1.ports.0.containerPort"]
}

test_other_protocol if {
	given := fixture.pod({"containers": [
		{"name": "app", "ports": [{"containerPort": 53}]},
		{"name": "proxy", "ports": [{"containerPort": 53, "protocol": "UDP"}]},
	]})
	found := collision.findings with input as given

	count(found) == 0
}

test_init_container_has_ended if {
	given := fixture.pod({
		"containers": [{"ports": [{"containerPort": 80}]}],
		"initContainers": [{"ports": [{"containerPort": 80}]}],
	})
	found := collision.findings with input as given

	count(found) == 0
}

test_same_name_under_a_service if {
	base := fixture.pod({"containers": [
		{"name": "app", "ports": [{"containerPort": 80, "name": "http"}]},
		{"name": "proxy", "ports": [{"containerPort": 81, "name": "http"}]},
	]})
	given := fixture.having(base, ["pod", "traffic"], [{"port": "http", "service": "web"}])
	found := collision.findings with input as given

	fixture.paths(found) == ["spec.containers.1.ports.0.name"]
}

test_same_name_without_a_service if {
	given := fixture.pod({"containers": [
		{"name": "app", "ports": [{"containerPort": 80, "name": "http"}]},
		{"name": "proxy", "ports": [{"containerPort": 81, "name": "http"}]},
	]})
	found := collision.findings with input as given

	count(found) == 0
}

test_same_file if {
	given := fixture.pod({"volumes": [{"configMap": {"items": [{"path": "a"}, {"path": "b"}, {"path": "a"}]}}]})
	found := collision.findings with input as given

	fixture.paths(found) == ["spec.volumes.0.configMap.items.2.path"]
}

test_file_below_a_file if {
	sources := [{"secret": {"items": [{"path": "token/a"}]}}, {"serviceAccountToken": {"path": "token"}}]
	given := fixture.pod({"volumes": [{"projected": {"sources": sources}}]})
	found := collision.findings with input as given

	fixture.paths(found) == ["spec.volumes.0.projected.sources.0.secret.items.0.path"]
}

test_similar_files if {
	given := fixture.pod({"volumes": [{"secret": {"items": [
		{"path": "tls"},
		{"path": "tls.crt"},
		{"path": "ca/a"},
		{"path": "ca/b"},
	]}}]})
	found := collision.findings with input as given

	count(found) == 0
}

test_left_to_the_api_server if {
	sources := [{"secret": {"items": [{"path": "a"}, {"path": "a"}]}}]
	given := fixture.pod({"volumes": [{"projected": {"sources": sources}}]})
	found := collision.findings with input as given

	count(found) == 0
}
