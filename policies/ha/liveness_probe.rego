# METADATA
# title: No liveness probe
# description: A container that hangs without exiting is never restarted.
# custom:
#   id: ha/liveness-probe
#   severity: warning
#   profiles: [strict]
#   kinds: [pod]
#   help: add a livenessProbe that is more patient than the readiness probe
#   bad: |
#     containers:
#     - name: app
#       ports: [{containerPort: 8080}]
#   good: |
#     containers:
#     - name: app
#       livenessProbe:
#         httpGet: {path: /healthz, port: 8080}
package trellis.rules.ha.liveness_probe

import data.trellis.pod
import data.trellis.result

findings contains result.at(container, ["livenessProbe"], "has no liveness probe") if {
	pod.complete
	some container in pod.servers
	not container.spec.livenessProbe
}
