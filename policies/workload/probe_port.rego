# METADATA
# title: Probe on a port name that does not exist
# description: >-
#   The kubelet looks a port name up in the probe's own container. When it is not there, the probe cannot run.
# custom:
#   id: workload/probe-port
#   severity: error
#   kinds: [pod]
#   help: name one of the container's own ports, or give the number
#   bad: |
#     containers:
#     - name: app
#       ports: [{name: web, containerPort: 8080}]
#       readinessProbe:
#         httpGet: {port: admin}
#   good: |
#     containers:
#     - name: app
#       ports: [{name: web, containerPort: 8080}]
#       readinessProbe:
#         httpGet: {port: web}
package trellis.rules.workload.probe_port

import data.trellis.pod
import data.trellis.result

findings contains result.at(handler.container, array.concat(handler.path, ["port"]), text) if {
	pod.complete
	some handler in pod.network_handlers
	name := handler.spec.port
	pod.is_port_name(name)
	not _declares(handler.container, name)
	text := sprintf("has no port named %q for its %s", [name, handler.name])
}

_declares(container, name) if {
	some port in container.spec.ports
	port.name == name
}
