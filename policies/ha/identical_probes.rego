# METADATA
# title: Liveness probe that repeats the readiness probe
# description: >-
#   Both probes ask the same and the liveness probe gives up no later, so a container that is merely busy is
#   restarted instead of being spared traffic. Its load then falls on the other replicas.
# custom:
#   id: ha/identical-probes
#   severity: warning
#   profiles: [strict]
#   kinds: [pod]
#   help: probe something simpler for liveness, or raise its failureThreshold
#   bad: |
#     containers:
#     - name: app
#       readinessProbe:
#         httpGet: {path: /healthz, port: 8080}
#       livenessProbe:
#         httpGet: {path: /healthz, port: 8080}
#   good: |
#     containers:
#     - name: app
#       readinessProbe:
#         httpGet: {path: /healthz, port: 8080}
#       livenessProbe:
#         httpGet: {path: /healthz, port: 8080}
#         failureThreshold: 10
package trellis.rules.ha.identical_probes

import data.trellis.pod
import data.trellis.result

findings contains result.at(container, ["livenessProbe"], "is restarted as soon as it is not ready") if {
	some container in pod.servers
	liveness := container.spec.livenessProbe
	readiness := container.spec.readinessProbe
	some action in ["exec", "grpc", "httpGet", "tcpSocket"]
	liveness[action] == readiness[action]
	_patience(liveness) <= _patience(readiness)
	object.get(liveness, "timeoutSeconds", 1) <= object.get(readiness, "timeoutSeconds", 1)
}

_patience(probe) := object.get(probe, "periodSeconds", 10) * object.get(probe, "failureThreshold", 3)
