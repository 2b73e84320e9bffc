package trellis.pss_test

import data.trellis.fixture
import data.trellis.pss

test_restricted_namespace_makes_errors if {
	given := fixture.having(fixture.pod({}), ["pod", "enforce"], "restricted")

	pss.at({"label": "it", "name": "", "path": []}, [], "fails").severity == "error" with input as given
}

test_privileged_namespace_makes_notes if {
	given := fixture.having(fixture.pod({}), ["pod", "enforce"], "privileged")

	pss.at({"label": "it", "name": "", "path": []}, [], "fails").severity == "note" with input as given
}

test_baseline_namespace_changes_nothing if {
	given := fixture.having(fixture.pod({}), ["pod", "enforce"], "baseline")

	not pss.at({"label": "it", "name": "", "path": []}, [], "fails").severity with input as given
}
