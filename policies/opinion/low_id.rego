# METADATA
# title: User or group that the node may have too
# description: >-
#   A process that escapes its container has the rights of the node's user and group with the same numbers. Those
#   from 10000 are rarely taken, and a user namespace maps all of them away.
# custom:
#   id: opinion/low-id
#   severity: warning
#   profiles: [none]
#   kinds: [pod]
#   help: set runAsUser and runAsGroup to 10000 or more
#   bad: |
#     securityContext: {runAsUser: 1000, runAsGroup: 0}
#   good: |
#     securityContext: {runAsUser: 65532, runAsGroup: 65532}
package trellis.rules.opinion.low_id

import data.trellis.pod
import data.trellis.result

findings contains result.at(container, ["securityContext", field], sprintf("has no %s of 10000 or more", [field])) if {
	not pod.windows
	not pod.spec.hostUsers == false
	some container in pod.complete_containers
	some field in ["runAsGroup", "runAsUser"]
	not _is_high(container, field)
}

_is_high(container, field) if pod.effective(container, field) >= 10000
