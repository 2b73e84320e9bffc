package trellis.result_test

import data.trellis.fixture
import data.trellis.result

test_message_starts_with_the_subject if {
	given := fixture.pod({})

	found := result.at(result.self, ["spec"], "is odd") with input as given

	found == {"container": "", "message": `Pod "web" is odd`, "path": ["spec"]}
}

test_values_are_listed_once_in_order if {
	given := fixture.pod({})

	result.listed(["b", 1, "a", "b"]) == "1, a, b" with input as given
}
