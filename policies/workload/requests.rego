# METADATA
# title: No resource requests
# description: >-
#   The scheduler places a container without requests as if it needed nothing, and the kubelet evicts it first. A
#   limit, a pod-level value or a LimitRange supplies a request too.
# custom:
#   id: workload/requests
#   severity: warning
#   kinds: [pod]
#   help: set resources.requests for cpu and memory
#   bad: |
#     containers:
#     - name: app
#       resources:
#         requests: {cpu: 50m}
#   good: |
#     containers:
#     - name: app
#       resources:
#         requests: {cpu: 50m, memory: 64Mi}
package trellis.rules.workload.requests

import data.trellis.pod
import data.trellis.result

findings contains result.at(container, ["resources", "requests"], text) if {
	some container in pod.complete_containers
	container.list != "ephemeralContainers"
	missing := [resource | some resource in _resources; not _supplied(container, resource)]
	missing != []
	text := sprintf("has no %s request", [concat(" or ", missing)])
}

_resources := ["cpu", "memory"]

_supplied(container, resource) if _sets(container.spec, resource)

_supplied(_, resource) if _sets(pod.spec, resource)

_supplied(_, resource) if resource in input.pod.default_requests

_sets(holder, resource) if holder.resources.requests[resource]

_sets(holder, resource) if holder.resources.limits[resource]
