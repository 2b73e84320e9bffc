# METADATA
# title: Service aimed at a port name that does not exist
# description: >-
#   A pod serves a named target port only if a container declares that name and protocol, so the Service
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
	some index, port in input.object.spec.ports
	pod.is_port_name(port.targetPort)
	protocol := object.get(port, "protocol", "TCP")
	names := object.get(input.service.port_names, protocol, [])
	not port.targetPort in names
	text := sprintf("targets the %v port %q, but its pods name %s", [protocol, port.targetPort, result.only(names)])
}
