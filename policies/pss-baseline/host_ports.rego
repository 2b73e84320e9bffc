# METADATA
# title: Host port
# description: >-
#   A host port listens on the node's own address, which network policies do not guard, and only one pod a node
#   can hold it.
# custom:
#   id: pss-baseline/host-ports
#   severity: error
#   kinds: [pod]
#   help: remove hostPort, and expose the port through a Service
#   bad: |
#     containers:
#     - name: app
#       ports:
#       - {containerPort: 8080, hostPort: 80}
#   good: |
#     containers:
#     - name: app
#       ports:
#       - {containerPort: 8080}
package trellis.rules.pss_baseline.host_ports

import data.trellis.pod
import data.trellis.pss

findings contains pss.at(container, ["ports", index, "hostPort"], sprintf("uses host port %v", [port.hostPort])) if {
	some container in pod.containers
	some index, port in container.spec.ports
	port.hostPort != 0
}
