package trellis.rules.opinion.pull_policy_test

import data.trellis.fixture
import data.trellis.rules.opinion.pull_policy

test_default_for_a_tag if {
	given := fixture.container({"image": "registry.example:5000/web:1.0"})
	found := pull_policy.findings with input as given

	fixture.paths(found) == ["spec.containers.0.imagePullPolicy"]
}

test_default_without_a_tag if {
	given := fixture.container({"image": "registry.example:5000/web"})
	found := pull_policy.findings with input as given

	count(found) == 0
}

test_always if {
	given := fixture.container({"image": "web:1.0", "imagePullPolicy": "Always"})
	found := pull_policy.findings with input as given

	count(found) == 0
}
