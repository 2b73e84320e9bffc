package trellis.rules.pss_baseline.host_path_test

import data.trellis.fixture
import data.trellis.rules.pss_baseline.host_path

test_host_path if {
	given := fixture.pod({"volumes": [{"emptyDir": {}}, {"hostPath": {"path": "/"}, "name": "root"}]})
	found := host_path.findings with input as given

	fixture.paths(found) == ["spec.volumes.1.hostPath"]
}

test_empty_dir if {
	given := fixture.pod({"volumes": [{"emptyDir": {}}]})
	found := host_path.findings with input as given

	count(found) == 0
}
