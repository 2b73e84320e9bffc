# METADATA
# title: Probe on a port that is not declared
# description: >-
#   A probe works on any port that the container listens on, so this is often meant. Where every port is declared,
#   it shows a slip in the number.
# custom:
#   id: opinion/undeclared-port
#   severity: warning
#   profiles: [none]
#   kinds: [pod]
#   help: declare the port, or correct the number
#   bad: |
#     containers:
#     - name: app
#       ports: [{containerPort: 8080}]
#       readinessProbe:
#         httpGet: {port: 8081}
#   good: |
#     containers:
#     - name: app
#       ports: [{containerPort: 8080}]
#       readinessProbe:
#         httpGet: {port: 8080}
package trellis.rules.opinion.undeclared_port

import data.trellis.pod
import data.trellis.result

findings contains result.at(container, [probe, action, "port"], text) if {
	some container in pod.complete_containers
	some probe in ["livenessProbe", "readinessProbe", "startupProbe"]
	some action, handler in container.spec[probe]
	is_number(handler.port)
	not handler.port in {port.containerPort | some port in container.spec.ports}
	text := sprintf("does not declare port %v of its %s", [handler.port, probe])
}
