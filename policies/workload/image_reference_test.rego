package trellis.rules.workload.image_reference_test

import data.trellis.fixture
import data.trellis.rules.workload.image_reference

test_invalid if {
	fact := {"fault": "it is odd", "path": ["containers", 0, "image"]}
	given := fixture.having(fixture.container({"image": "web::1"}), ["pod", "invalid_images"], [fact])
	found := image_reference.findings with input as given

	[object.get(one, "severity", "") | some one in found] == [""]
}

test_blank_for_a_script if {
	fact := {"fault": "it is odd", "path": ["containers", 0, "image"]}
	given := fixture.having(fixture.container({"image": "IMAGE_NAME"}), ["pod", "invalid_images"], [fact])
	found := image_reference.findings with input as given

	[object.get(one, "severity", "") | some one in found] == ["note"]
}

test_built_by_ko if {
	fact := {"fault": "it is odd", "path": ["containers", 0, "image"]}
	given := fixture.having(fixture.container({"image": "ko://web"}), ["pod", "invalid_images"], [fact])
	found := image_reference.findings with input as given

	count(found) == 0
}
