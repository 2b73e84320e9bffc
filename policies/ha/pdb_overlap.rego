# METADATA
# title: Pods under two budgets
# description: The eviction API refuses to evict a pod that more than one budget selects, so draining its node fails.
# custom:
#   id: ha/pdb-overlap
#   severity: error
#   kinds: [Deployment, StatefulSet, Rollout]
#   help: narrow the selectors until one budget is left for these pods
#   bad: |
#     apiVersion: policy/v1
#     kind: PodDisruptionBudget
#     metadata: {name: web}
#     spec:
#       maxUnavailable: 1
#       selector:
#         matchLabels: {app: web}
#     ---
#     apiVersion: policy/v1
#     kind: PodDisruptionBudget
#     metadata: {name: retail}
#     spec:
#       maxUnavailable: 1
#       selector:
#         matchLabels: {app: web}
#   good: |
#     apiVersion: policy/v1
#     kind: PodDisruptionBudget
#     metadata: {name: web}
#     spec:
#       maxUnavailable: 1
#       selector:
#         matchLabels: {app: web}
package trellis.rules.ha.pdb_overlap

import data.trellis.result

findings contains result.at(result.self, ["spec", "template", "metadata", "labels"], text) if {
	input.scale.floor > 0
	names := {budget.name | some budget in input.scale.budgets; budget.certain}
	count(names) > 1
	text := sprintf("has pods that several PodDisruptionBudgets select: %s", [result.listed(names)])
}
