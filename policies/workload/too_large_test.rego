package trellis.rules.workload.too_large_test

import data.trellis.fixture
import data.trellis.rules.workload.too_large

_large(kind, tool) := fixture.having(fixture.of_kind(kind, {}), ["apply"], {
	"annotation_bytes": 262145,
	"client_side": tool,
})

test_one_byte_too_many if {
	given := _large("ConfigMap", "kubectl")
	found := too_large.findings with input as given

	some finding in found
	contains(finding.message, "needs 257 KiB")
	not finding.severity
}

test_crd_that_no_known_tool_applies if {
	given := _large("CustomResourceDefinition", "kubectl")
	found := too_large.findings with input as given

	[finding.severity | some finding in found] == ["note"]
}

test_crd_that_argo_applies if {
	given := _large("CustomResourceDefinition", "Argo CD")
	found := too_large.findings with input as given

	some finding in found
	not finding.severity
}

test_small if {
	given := fixture.of_kind("ConfigMap", {})
	found := too_large.findings with input as given

	count(found) == 0
}
