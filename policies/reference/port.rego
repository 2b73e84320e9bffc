# METADATA
# title: Port that its Service lacks
# description: >-
#   An Ingress, a route, a webhook or an APIService that names such a port gets no traffic through, and a route does not
#   attach to a listener that its Gateway lacks. It is a warning where the two may not belong together, for a
#   ServiceMonitor's port, and for a Service's target port that is nearly one that its pods declare.
# custom:
#   id: reference/port
#   severity: error
#   help: name one of the Service's own ports, not the pods'
#   bad: |
#     apiVersion: networking.k8s.io/v1
#     kind: Ingress
#     metadata: {name: web}
#     spec:
#       defaultBackend:
#         service: {name: web, port: {number: 8080}}
#     ---
#     apiVersion: v1
#     kind: Service
#     metadata: {name: web}
#     spec:
#       selector: {app: web}
#       ports: [{port: 80, targetPort: 8080}]
#   good: |
#     apiVersion: networking.k8s.io/v1
#     kind: Ingress
#     metadata: {name: web}
#     spec:
#       defaultBackend:
#         service: {name: web, port: {number: 80}}
#     ---
#     apiVersion: v1
#     kind: Service
#     metadata: {name: web}
#     spec:
#       selector: {app: web}
#       ports: [{port: 80, targetPort: 8080}]
package trellis.rules.reference.port

import data.trellis.result

findings contains _weighed(result.at(result.self, port.path, text), port) if {
	some port in input.references.ports
	text := sprintf("needs the port %s, which %s lacks; %s", [port.wanted, port.target, port.near_miss])
}

findings contains object.union(result.at(result.self, ["spec", "ports", port.index, "targetPort"], text), advice) if {
	some port in input.service.missed_ports
	text := sprintf("targets the port %d, but its pods declare %d", [port.target, port.declared])
	advice := {"help": "set targetPort to the port on which the pods listen, or declare this one", "severity": "warning"}
}

findings contains object.union(result.at(result.self, ["spec", "endpoints", index, "port"], text), advice) if {
	names := input.monitor.port_names
	some index, endpoint in input.object.spec.endpoints
	is_string(endpoint.port)
	endpoint.port != ""
	not endpoint.port in names
	text := sprintf("scrapes the port %q, but %s names %s", [endpoint.port, input.monitor.service, result.only(names)])
	advice := {"help": "give the name of one of the Service's ports", "severity": "warning"}
}

_weighed(finding, port) := finding if {
	port.certain
	not _is_tolerated(port)
} else := object.union(finding, {"severity": "warning"})

# Unlike other controllers, ingress-nginx also takes the port of the pods.
_is_tolerated(port) if {
	port.of_pods
	annotated := object.get(input.object, ["metadata", "annotations", "kubernetes.io/ingress.class"], "")
	contains(object.get(input.object, ["spec", "ingressClassName"], annotated), "nginx")
}
