# METADATA
# title: Liveness probe that fires before the container is expected to be ready
# description: >-
#   The readiness probe's delay says how long a start can take, and the liveness probe has given up by then. A container
#   that really needs so long is killed again and again.
# custom:
#   id: workload/slow-start
#   severity: warning
#   kinds: [pod]
#   help: add a startupProbe, which holds back the other two, or shorten the readiness probe's delay
#   bad: |
#     containers:
#     - name: app
#       livenessProbe:
#         tcpSocket: {port: 8080}
#       readinessProbe:
#         httpGet: {port: 8080}
#         initialDelaySeconds: 90
#   good: |
#     containers:
#     - name: app
#       startupProbe:
#         tcpSocket: {port: 8080}
#         failureThreshold: 12
#       livenessProbe:
#         tcpSocket: {port: 8080}
#       readinessProbe:
#         httpGet: {port: 8080}
package trellis.rules.workload.slow_start

import data.trellis.pod
import data.trellis.result

findings contains result.at(container, ["livenessProbe"], text) if {
	some container in pod.complete_containers
	ready := container.spec.readinessProbe.initialDelaySeconds
	probe := container.spec.livenessProbe
	not container.spec.startupProbe
	object.get(probe, "initialDelaySeconds", 0) < ready
	is_number(ready)
	patience := _seconds(probe, "periodSeconds", 10) * _seconds(probe, "failureThreshold", 3)
	killed := object.get(probe, "initialDelaySeconds", 0) + patience
	killed <= ready
	text := sprintf("can be killed within %d seconds, but its readiness probe first runs after %d", [killed, ready])
}

# The API server takes zero for a field that is not set.
_seconds(probe, field, _) := probe[field] if probe[field] != 0

_seconds(probe, field, fallback) := fallback if object.get(probe, field, 0) == 0
