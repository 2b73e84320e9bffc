package trellis.pod_test

import data.trellis.fixture
import data.trellis.pod

test_containers_of_every_list if {
	given := fixture.pod({"ephemeralContainers": [{"name": "c"}], "initContainers": [{"name": "a"}]})

	[container.name | some container in pod.containers] == ["a", "app", "c"] with input as given
}

test_false_in_a_container_overrides_the_pod if {
	base := fixture.context({"runAsNonRoot": false})
	given := fixture.having(base, ["object", "spec", "securityContext"], {"runAsNonRoot": true})

	pod.effective(pod.containers[0], "runAsNonRoot") == false with input as given
}

test_nested_template if {
	given := {"object": {"spec": {"template": {"spec": {"containers": [{}]}}}}, "pod": {"path": ["spec", "template"]}}

	pod.containers[0].path == ["spec", "template", "spec", "containers", 0] with input as given
}
