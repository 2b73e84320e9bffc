# METADATA
# title: Way in from outside the cluster
# description: >-
#   A NodePort or LoadBalancer Service goes round the ingress controller, and an Ingress without tls serves plain
#   HTTP unless something in front of it ends TLS.
# custom:
#   id: opinion/exposure
#   severity: warning
#   profiles: [none]
#   kinds: [Ingress, Service]
#   help: use a ClusterIP Service behind an Ingress with tls, or behind a Gateway
#   bad: |
#     apiVersion: v1
#     kind: Service
#     metadata: {name: web}
#     spec:
#       type: NodePort
#       selector: {app: web}
#       ports: [{port: 80}]
#   good: |
#     apiVersion: v1
#     kind: Service
#     metadata: {name: web}
#     spec:
#       type: ClusterIP
#       selector: {app: web}
#       ports: [{port: 80}]
package trellis.rules.opinion.exposure

import data.trellis.result

findings contains result.at(result.self, ["spec", "type"], sprintf("is of type %s", [input.object.spec.type])) if {
	input.object.apiVersion == "v1"
	input.object.spec.type in {"LoadBalancer", "NodePort"}
}

findings contains result.at(result.self, ["spec", "tls"], "has no TLS") if {
	input.object.kind == "Ingress"
	startswith(input.object.apiVersion, "networking.k8s.io/")
	object.get(input.object, ["spec", "tls"], []) == []
}
