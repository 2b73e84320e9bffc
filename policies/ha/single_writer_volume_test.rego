package trellis.rules.ha.single_writer_volume_test

import data.trellis.fixture
import data.trellis.rules.ha.single_writer_volume

test_shared if {
	base := fixture.scaled({})
	more := fixture.having(base, ["object", "spec", "volumes"], [{"persistentVolumeClaim": {"claimName": "data"}}])
	given := fixture.having(more, ["pod", "single_writer_claims"], ["data"])
	found := single_writer_volume.findings with input as given

	fixture.paths(found) == ["spec.volumes.0.persistentVolumeClaim.claimName"]
}

test_one_replica if {
	base := fixture.scaled({"ceiling": 1})
	more := fixture.having(base, ["object", "spec", "volumes"], [{"persistentVolumeClaim": {"claimName": "data"}}])
	given := fixture.having(more, ["pod", "single_writer_claims"], ["data"])
	found := single_writer_volume.findings with input as given

	count(found) == 0
}

test_many_writers if {
	base := fixture.scaled({})
	more := fixture.having(base, ["object", "spec", "volumes"], [{"persistentVolumeClaim": {"claimName": "data"}}])
	given := fixture.having(more, ["pod", "single_writer_claims"], [])
	found := single_writer_volume.findings with input as given

	count(found) == 0
}
