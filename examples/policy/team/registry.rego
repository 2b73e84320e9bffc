# METADATA
# title: Image from another registry
# description: Only our own registry is scanned and mirrored.
# custom:
#   id: team/registry
#   severity: error
#   kinds: [pod]
#   help: push the image to registry.example
package team.registry

import data.trellis.pod
import data.trellis.result

findings contains result.at(container, ["image"], "uses an image from another registry") if {
	some container in pod.containers
	not startswith(container.spec.image, "registry.example/")
}
