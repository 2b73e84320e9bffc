# METADATA
# title: Shared host namespace
# description: >-
#   A pod in the node's network, process or IPC namespace can watch and disturb everything else on the node.
# custom:
#   id: pss-baseline/host-namespaces
#   severity: error
#   kinds: [pod]
#   help: remove it, or run the pod in a namespace that enforces the privileged level
#   bad: |
#     hostPID: true
#   good: |
#     hostPID: false
package trellis.rules.pss_baseline.host_namespaces

import data.trellis.pod
import data.trellis.pss

_namespaces := {"hostIPC": "IPC", "hostNetwork": "network", "hostPID": "process"}

findings contains pss.at(pod.self, [field], sprintf("shares the host's %s namespace", [name])) if {
	some field, name in _namespaces
	pod.spec[field] == true
}
