# METADATA
# title: CPU limit
# description: A CPU limit throttles a container even while the node is idle, which slows answers and fails probes.
# custom:
#   id: gardener/cpu-limit
#   severity: warning
#   profiles: [gardener]
#   kinds: [pod]
#   help: remove the CPU limit, and keep the request
#   bad: |
#     containers:
#     - name: app
#       resources:
#         limits: {cpu: 500m}
#   good: |
#     containers:
#     - name: app
#       resources:
#         requests: {cpu: 500m}
package trellis.rules.gardener.cpu_limit

import data.trellis.pod
import data.trellis.result

findings contains result.at(container, ["resources", "limits", "cpu"], "has a CPU limit") if {
	some container in pod.containers
	container.spec.resources.limits.cpu
}
