# METADATA
# title: No memory limit
# description: >-
#   A container that leaks can take all the memory of its node, and other pods are evicted with it. A pod-level
#   limit counts too.
# custom:
#   id: opinion/memory-limit
#   severity: warning
#   profiles: [none]
#   kinds: [pod]
#   help: set resources.limits.memory
#   bad: |
#     containers:
#     - name: app
#       resources:
#         requests: {memory: 64Mi}
#   good: |
#     containers:
#     - name: app
#       resources:
#         limits: {memory: 256Mi}
package trellis.rules.opinion.memory_limit

import data.trellis.pod
import data.trellis.result

findings contains result.at(container, ["resources", "limits", "memory"], "has no memory limit") if {
	some container in pod.unlimited("memory")
}
