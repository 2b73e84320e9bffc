package trellis.rules.security.image_unpinned_test

import data.trellis.fixture
import data.trellis.rules.security.image_unpinned

test_latest if {
	given := fixture.container({"image": "web:latest"})
	found := image_unpinned.findings with input as given

	fixture.paths(found) == ["spec.containers.0.image"]
}

test_port_is_no_tag if {
	given := fixture.container({"image": "registry.example:5000/web"})
	found := image_unpinned.findings with input as given

	fixture.paths(found) == ["spec.containers.0.image"]
}

test_tag if {
	given := fixture.container({"image": "registry.example:5000/web:1.4"})
	found := image_unpinned.findings with input as given

	count(found) == 0
}

test_digest if {
	given := fixture.container({"image": "web:latest@sha256:0a"})
	found := image_unpinned.findings with input as given

	count(found) == 0
}
