# METADATA
# title: Budget that selects no pods
# description: >-
#   The budget protects nothing. A missing selector matches no pods, and an empty one matches all in the
#   namespace.
# custom:
#   id: ha/pdb-selects-nothing
#   severity: warning
#   strict_severity: error
#   kinds: [PodDisruptionBudget]
#   help: make the selector and the namespace match the workload's pod template
#   bad: |
#     spec:
#       replicas: 2
#     ---
#     apiVersion: policy/v1
#     kind: PodDisruptionBudget
#     metadata: {name: web}
#     spec:
#       maxUnavailable: 1
#       selector:
#         matchLabels: {app: wbe}
#   good: |
#     spec:
#       replicas: 2
#     ---
#     apiVersion: policy/v1
#     kind: PodDisruptionBudget
#     metadata: {name: web}
#     spec:
#       maxUnavailable: 1
#       selector:
#         matchLabels: {app: web}
package trellis.rules.ha.pdb_selects_nothing

import data.trellis.result

findings contains result.at(result.self, ["spec", "selector"], text) if {
	input.budget.dangling
	text := result.hinted("selects no pods", input.budget, "near_miss")
}
