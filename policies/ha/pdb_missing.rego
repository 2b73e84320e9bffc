# METADATA
# title: No PodDisruptionBudget
# description: Without a budget, draining nodes for an upgrade can evict all replicas at once.
# custom:
#   id: ha/pdb-missing
#   severity: warning
#   strict_severity: error
#   kinds: [Deployment, StatefulSet, Rollout]
#   help: >-
#     add a PodDisruptionBudget with maxUnavailable: 1 that selects the workload's pods
#   fix: >-
#     Safe: adds a budget after the workload, unless it could overlap another or one nearly selects the pods.
#   bad: |
#     spec:
#       replicas: 2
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
package trellis.rules.ha.pdb_missing

import data.trellis.result

findings contains result.fixed(result.at(result.self, ["spec", "selector"], text), "safe", edits) if {
	input.scale.floor >= 2
	not input.scale.budgets
	not input.scale.may_have_budget
	text := result.hinted("has no PodDisruptionBudget that selects its pods", input.scale, "near_budget")
	edits := [{"op": "add-document", "path": [], "value": input.scale.new_budget} | not input.scale.near_budget]
}
