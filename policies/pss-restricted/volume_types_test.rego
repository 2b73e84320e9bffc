package trellis.rules.pss_restricted.volume_types_test

import data.trellis.fixture
import data.trellis.rules.pss_restricted.volume_types

test_nfs if {
	given := fixture.pod({"volumes": [{"name": "data", "nfs": {}}]})
	found := volume_types.findings with input as given

	fixture.paths(found) == ["spec.volumes.0.nfs"]
}

test_allowed_or_left_to_baseline if {
	given := fixture.pod({"volumes": [{"csi": {}}, {"name": "bare"}, {"hostPath": {}}]})
	found := volume_types.findings with input as given

	count(found) == 0
}
