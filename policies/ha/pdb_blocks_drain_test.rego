package trellis.rules.ha.pdb_blocks_drain_test

import data.trellis.fixture
import data.trellis.rules.ha.pdb_blocks_drain

test_minimum if {
	base := fixture.of_kind("PodDisruptionBudget", {"spec": {"minAvailable": 2}})
	given := fixture.having(base, ["budget"], {"evictions": 0, "pods": 2})
	found := pdb_blocks_drain.findings with input as given

	fixture.paths(found) == ["spec.minAvailable"]
}

test_maximum if {
	base := fixture.of_kind("PodDisruptionBudget", {"spec": {"maxUnavailable": 0}})
	given := fixture.having(base, ["budget"], {"evictions": 0})
	found := pdb_blocks_drain.findings with input as given

	fixture.paths(found) == ["spec.maxUnavailable"]
}

test_allows_one if {
	base := fixture.of_kind("PodDisruptionBudget", {"spec": {"minAvailable": 2}})
	given := fixture.having(base, ["budget"], {"evictions": 1, "pods": 3})
	found := pdb_blocks_drain.findings with input as given

	count(found) == 0
}

test_pods_unknown if {
	base := fixture.of_kind("PodDisruptionBudget", {"spec": {"minAvailable": 2}})
	given := fixture.having(base, ["budget"], {})
	found := pdb_blocks_drain.findings with input as given

	count(found) == 0
}

test_pods_without_scale if {
	base := fixture.of_kind("PodDisruptionBudget", {"spec": {"maxUnavailable": 1}})
	given := fixture.having(base, ["budget"], {"evictions": 0, "unscaled": {"name": "Job", "blocks": true}})
	found := pdb_blocks_drain.findings with input as given

	fixture.paths(found) == ["spec.maxUnavailable"]
	every finding in found {
		not finding.edits
		not finding.severity
	}
}

test_job_that_is_deleted if {
	base := fixture.of_kind("PodDisruptionBudget", {"spec": {"maxUnavailable": 1}})
	unscaled := {"name": "Job", "blocks": true, "passing": true}
	given := fixture.having(base, ["budget"], {"evictions": 0, "unscaled": unscaled})
	found := pdb_blocks_drain.findings with input as given

	{finding.severity | some finding in found} == {"warning"}
}
