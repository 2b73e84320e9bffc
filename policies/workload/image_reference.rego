# METADATA
# title: Image that is no valid reference
# description: >-
#   The API server takes any text, and the kubelet then stops at InvalidImageName. It is a note for what looks like a
#   blank that a script fills in, such as <IMAGE> or IMAGE_NAME.
# custom:
#   id: workload/image-reference
#   severity: error
#   kinds: [pod]
#   help: write it as registry/name:tag or registry/name@sha256:digest, with the name in small letters
#   bad: |
#     containers:
#     - name: app
#       image: registry.example/web::1.4.2
#   good: |
#     containers:
#     - name: app
#       image: registry.example/web:1.4.2
package trellis.rules.workload.image_reference

import data.trellis.pod
import data.trellis.result

# The message leaves the image out, since one with a password in it is among the invalid ones.
findings contains _weighed(result.at(pod.self, image.path, text), written) if {
	some image in input.pod.invalid_images
	written := object.get(pod.spec, image.path, "")
	not _is_replaced(written)
	text := sprintf("has an image that is no valid reference: %s", [image.fault])
}

# The ko build tool and variables put an image in its place.
_is_replaced(image) if startswith(image, "ko://")

_is_replaced(image) if contains(image, "$")

# OpenShift's triggers want a blank, and the API server itself refuses padding in a Pod.
_is_replaced(image) if trim_space(image) == ""

_is_replaced(image) if {
	input.object.kind == "Pod"
	trim_space(image) != image
}

_weighed(finding, image) := object.union(finding, {"severity": "note"}) if {
	regex.match(`[<{\[%#]|__[A-Z]|@@|(^|[/:])[A-Z][A-Z0-9_-]{2,}($|[/:])`, image)
} else := finding
