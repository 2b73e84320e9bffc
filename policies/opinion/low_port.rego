# METADATA
# title: Port below 1024
# description: >-
#   Listening there takes root or NET_BIND_SERVICE on some runtimes, and port 22 suggests an SSH server in the
#   container.
# custom:
#   id: opinion/low-port
#   severity: warning
#   profiles: [none]
#   kinds: [pod]
#   help: listen on a higher port, and let the Service map to it
#   bad: |
#     containers:
#     - name: app
#       ports: [{containerPort: 80}]
#   good: |
#     containers:
#     - name: app
#       ports: [{containerPort: 8080}]
package trellis.rules.opinion.low_port

import data.trellis.pod
import data.trellis.result

findings contains result.at(container, ["ports", index, "containerPort"], text) if {
	some container in pod.containers
	some index, port in container.spec.ports
	is_number(port.containerPort)
	port.containerPort < 1024
	text := sprintf("listens on port %v", [port.containerPort])
}
