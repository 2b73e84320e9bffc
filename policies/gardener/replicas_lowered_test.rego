package trellis.rules.gardener.replicas_lowered_test

import data.trellis.fixture
import data.trellis.rules.gardener.replicas_lowered

test_lowered if {
	base := fixture.scaled({"webhook": true})
	given := fixture.having(base, ["object", "spec", "replicas"], 5)
	found := replicas_lowered.findings with input as given

	fixture.paths(found) == ["spec.replicas"]
}

test_raised if {
	base := fixture.scaled({"webhook": true})
	given := fixture.having(base, ["object", "spec", "replicas"], 1)
	found := replicas_lowered.findings with input as given

	count(found) == 0
}
