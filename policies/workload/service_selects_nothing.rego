# METADATA
# title: Service that selects no pods
# description: Unless its pods are made elsewhere, the Service has no endpoints.
# custom:
#   id: workload/service-selects-nothing
#   severity: note
#   kinds: [Service]
#   help: make the selector and the namespace match the workload's pod template
#   bad: |
#     spec:
#       replicas: 2
#     ---
#     apiVersion: v1
#     kind: Service
#     metadata: {name: web}
#     spec:
#       selector: {app: wbe}
#       ports:
#       - {port: 80, targetPort: 8080}
#   good: |
#     spec:
#       replicas: 2
#     ---
#     apiVersion: v1
#     kind: Service
#     metadata: {name: web}
#     spec:
#       selector: {app: web}
#       ports:
#       - {port: 80, targetPort: 8080}
package trellis.rules.workload.service_selects_nothing

import data.trellis.result

findings contains result.at(result.self, ["spec", "selector"], text) if {
	input.service.dangling
	text := result.hinted("selects no pods", input.service, "near_miss")
}
