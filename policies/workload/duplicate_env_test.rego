package trellis.rules.workload.duplicate_env_test

import data.trellis.fixture
import data.trellis.rules.workload.duplicate_env

test_second_and_third if {
	given := fixture.container({"env": [{"name": "A"}, {"name": "B"}, {"name": "A"}, {"name": "A"}]})
	found := duplicate_env.findings with input as given

	fixture.paths(found) == ["spec.containers.0.env.2.name", "spec.containers.0.env.3.name"]
}

test_distinct if {
	given := fixture.container({"env": [{"name": "A"}, {"name": "B"}]})
	found := duplicate_env.findings with input as given

	count(found) == 0
}

test_error_on_the_servers_side if {
	repeating := fixture.container({"env": [{"name": "A"}, {"name": "A"}]})
	given := object.union(repeating, {"apply": {"server_side": "Flux"}, "object": {"apiVersion": "v1"}})
	found := duplicate_env.findings with input as given

	[finding.severity | some finding in found] == ["error"]
}

test_custom_resource_is_merged_as_its_crd_says if {
	repeating := fixture.container({"env": [{"name": "A"}, {"name": "A"}]})
	given := object.union(repeating, {"apply": {"server_side": "Flux"}, "object": {"apiVersion": "argoproj.io/v1alpha1"}})
	found := duplicate_env.findings with input as given

	[object.get(finding, "severity", "") | some finding in found] == [""]
}
