package trellis.rules.gardener.reference_annotations_test

import data.trellis.fixture
import data.trellis.rules.gardener.reference_annotations

test_missing if {
	base := fixture.pod({})
	given := fixture.having(base, ["pod", "collectable"], [{
		"annotation": "reference.resources.gardener.cloud/secret-1a",
		"kind": "Secret",
		"name": "db",
		"path": ["spec", "volumes", 0],
	}])
	found := reference_annotations.findings with input as given

	fixture.written(found) == ["db"]
}

test_annotated if {
	base := fixture.pod({})
	more := fixture.having(base, ["pod", "collectable"], [{
		"annotation": "reference.resources.gardener.cloud/secret-1a",
		"kind": "Secret",
		"name": "db",
		"path": ["spec", "volumes", 0],
	}])
	key := "reference.resources.gardener.cloud/secret-1a"
	given := fixture.having(more, ["object", "metadata", "annotations"], {key: "db"})
	found := reference_annotations.findings with input as given

	count(found) == 0
}

test_other_kind if {
	base := fixture.pod({})
	more := fixture.having(base, ["pod", "collectable"], [{
		"annotation": "reference.resources.gardener.cloud/secret-1a",
		"kind": "Secret",
		"name": "db",
		"path": ["spec", "volumes", 0],
	}])
	key := "reference.resources.gardener.cloud/configmap-1a"
	given := fixture.having(more, ["object", "metadata", "annotations"], {key: "db"})
	found := reference_annotations.findings with input as given

	fixture.paths(found) == ["spec.volumes.0"]
}
