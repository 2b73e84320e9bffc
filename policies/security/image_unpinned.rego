# METADATA
# title: Image without a fixed version
# description: >-
#   An image without a tag, or with the tag latest, can be a different program on each node and after each
#   restart.
# custom:
#   id: security/image-unpinned
#   severity: warning
#   kinds: [pod]
#   help: name a version tag or a digest
#   bad: |
#     containers:
#     - name: app
#       image: registry.example/web:latest
#   good: |
#     containers:
#     - name: app
#       image: registry.example/web:1.4.2
package trellis.rules.security.image_unpinned

import data.trellis.pod
import data.trellis.result

findings contains result.at(container, ["image"], sprintf("uses the image %q, which %s", [image, problem])) if {
	some container in pod.containers
	image := container.spec.image

	# Istio puts its own image in place of "auto".
	not image in _placeholders
	not contains(image, "@")
	problem := _problem(image)
}

_placeholders := {"", "auto"}

_problem(image) := "follows latest" if endswith(image, ":latest")

# A colon before the last slash is a registry's port.
_problem(image) := "has no tag" if {
	is_string(image)
	not regex.match(`:[^/]*$`, image)
}
