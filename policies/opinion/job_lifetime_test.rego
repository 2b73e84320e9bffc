package trellis.rules.opinion.job_lifetime_test

import data.trellis.fixture
import data.trellis.rules.opinion.job_lifetime

test_job if {
	given := fixture.of_kind("Job", {"apiVersion": "batch/v1", "spec": {}})
	found := job_lifetime.findings with input as given

	fixture.paths(found) == ["spec.ttlSecondsAfterFinished"]
}

test_cron_job if {
	given := fixture.of_kind("CronJob", {"apiVersion": "batch/v1", "spec": {}})
	found := job_lifetime.findings with input as given

	fixture.paths(found) == ["spec.startingDeadlineSeconds"]
}

test_deleted_at_once if {
	given := fixture.of_kind("Job", {"apiVersion": "batch/v1", "spec": {"ttlSecondsAfterFinished": 0}})
	found := job_lifetime.findings with input as given

	count(found) == 0
}

test_hook if {
	given := fixture.of_kind("Job", {
		"apiVersion": "batch/v1",
		"metadata": {"annotations": {"helm.sh/hook": "pre-install"}},
	})
	found := job_lifetime.findings with input as given

	count(found) == 0
}
