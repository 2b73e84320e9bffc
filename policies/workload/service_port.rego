# METADATA
# title: Service aimed at a port name that does not exist
# description: >-
#   A pod is an endpoint for a named target port only if one of its containers declares the name, so the Service
#   has no endpoints on this port.
# custom:
#   id: workload/service-port
#   severity: error
#   kinds: [Service]
#   help: name one of the pods' ports, or give the number
#   bad: |
#     containers:
#     - name: app
#       ports: [{name: web, containerPort: 8080}]
#     ---
#     apiVersion: v1
#     kind: Service
#     metadata: {name: web}
#     spec:
#       selector: {app: web}
#       ports:
#       - {port: 80, targetPort: http}
#   good: |
#     containers:
#     - name: app
#       ports: [{name: web, containerPort: 8080}]
#     ---
#     apiVersion: v1
#     kind: Service
#     metadata: {name: web}
#     spec:
#       selector: {app: web}
#       ports:
#       - {port: 80, targetPort: web}
package trellis.rules.workload.service_port

import data.trellis.pod
import data.trellis.result

findings contains result.at(result.self, ["spec", "ports", index, "targetPort"], text) if {
	names := input.service.port_names
	some index, port in input.object.spec.ports
	pod.is_port_name(port.targetPort)
	not port.targetPort in names
	text := sprintf("targets the port %q, but its pods name %s", [port.targetPort, _offered(names)])
}

_offered([]) := "no ports"

_offered(names) := sprintf("only %s", [result.listed(names)]) if names != []
