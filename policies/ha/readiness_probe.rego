# METADATA
# title: Serving container without a readiness probe
# description: >-
#   A Service sends traffic to the container as soon as it has started, and goes on when it can no longer answer.
# custom:
#   id: ha/readiness-probe
#   severity: warning
#   strict_severity: error
#   kinds: [pod]
#   help: add a readinessProbe to the container
#   bad: |
#     containers:
#     - name: app
#       ports: [{containerPort: 8080}]
#     ---
#     apiVersion: v1
#     kind: Service
#     metadata: {name: web}
#     spec:
#       selector: {app: web}
#       ports:
#       - {port: 80, targetPort: 8080}
#   good: |
#     containers:
#     - name: app
#       ports: [{containerPort: 8080}]
#       readinessProbe:
#         httpGet: {path: /readyz, port: 8080}
#     ---
#     apiVersion: v1
#     kind: Service
#     metadata: {name: web}
#     spec:
#       selector: {app: web}
#       ports:
#       - {port: 80, targetPort: 8080}
package trellis.rules.ha.readiness_probe

import data.trellis.pod
import data.trellis.result

findings contains result.at(container, ["readinessProbe"], text) if {
	input.pod.traffic
	some container in pod.servers
	not container.spec.readinessProbe
	services := {traffic.service | some traffic in input.pod.traffic; _receives(container, traffic.port)}
	text := sprintf("gets traffic from Service %q but has no readiness probe", [min(services)])
}

_receives(container, port) if _declares(container, port)

# A numeric port needs no declaration. Then the first container stands for a pod that has no probe at all.
_receives(container, port) if {
	is_number(port)
	container.path == array.concat(pod.self.path, ["containers", 0])
	every other in pod.servers {
		not _declares(other, port)
		not other.spec.readinessProbe
	}
}

_declares(container, port) if {
	some declared in container.spec.ports
	some field in ["containerPort", "name"]
	declared[field] == port
}
