# METADATA
# title: No limit for CPU or ephemeral storage
# description: >-
#   A limit makes a container's share predictable, and keeps its logs from filling the node's disk. Many leave the
#   CPU unlimited on purpose, because a limit throttles even on an idle node.
# custom:
#   id: opinion/limits
#   severity: warning
#   profiles: [none]
#   kinds: [pod]
#   help: set the limit under resources.limits
#   bad: |
#     containers:
#     - name: app
#       resources:
#         limits: {memory: 256Mi}
#   good: |
#     containers:
#     - name: app
#       resources:
#         limits: {cpu: 1, memory: 256Mi, ephemeral-storage: 1Gi}
package trellis.rules.opinion.limits

import data.trellis.pod
import data.trellis.result

findings contains result.at(container, ["resources", "limits", resource], sprintf("has no %s limit", [resource])) if {
	some resource in ["cpu", "ephemeral-storage"]
	some container in pod.unlimited(resource)
}
