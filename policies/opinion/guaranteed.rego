# METADATA
# title: Request below its limit
# description: >-
#   A pod whose requests equal its limits is evicted last, and never counts on room that its node may not have.
# custom:
#   id: opinion/guaranteed
#   severity: warning
#   profiles: [none]
#   kinds: [pod]
#   help: make the request and the limit equal
#   bad: |
#     containers:
#     - name: app
#       resources:
#         requests: {memory: 64Mi}
#         limits: {memory: 256Mi}
#   good: |
#     containers:
#     - name: app
#       resources:
#         requests: {memory: 256Mi}
#         limits: {memory: 256Mi}
package trellis.rules.opinion.guaranteed

import data.trellis.pod
import data.trellis.result

findings contains result.at(subject, ["resources", "requests", name], text) if {
	some subject in pod.subjects
	some name, request in subject.spec.resources.requests
	limit := subject.spec.resources.limits[name]
	units.parse(sprintf("%v", [request])) < units.parse(sprintf("%v", [limit]))
	text := sprintf("requests less %s than its limit", [name])
}
