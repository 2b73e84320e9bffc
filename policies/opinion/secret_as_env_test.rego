package trellis.rules.opinion.secret_as_env_test

import data.trellis.fixture
import data.trellis.rules.opinion.secret_as_env

test_secret if {
	given := fixture.container({
		"env": [{"valueFrom": {"secretKeyRef": {"name": "db"}}}],
		"envFrom": [{"secretRef": {"name": "db"}}],
	})
	found := secret_as_env.findings with input as given

	fixture.paths(found) == ["spec.containers.0.env.0.valueFrom", "spec.containers.0.envFrom.0"]
}

test_config_map if {
	given := fixture.container({"envFrom": [{"configMapRef": {"name": "web"}}]})
	found := secret_as_env.findings with input as given

	count(found) == 0
}
