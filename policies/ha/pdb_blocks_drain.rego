# METADATA
# title: Budget that allows no eviction
# description: >-
#   At the least number of replicas that will run, the budget lets no pod be evicted, so draining a node hangs.
#   Percentages round up, and a budget with neither bound allows nothing.
# custom:
#   id: ha/pdb-blocks-drain
#   severity: error
#   kinds: [PodDisruptionBudget]
#   help: >-
#     use maxUnavailable: 1, or run more replicas than minAvailable
#   fix: >-
#     Unsafe: replaces the bound with maxUnavailable 1.
#   bad: |
#     spec:
#       replicas: 2
#     ---
#     apiVersion: policy/v1
#     kind: PodDisruptionBudget
#     metadata: {name: web}
#     spec:
#       minAvailable: 2
#       selector:
#         matchLabels: {app: web}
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
package trellis.rules.ha.pdb_blocks_drain

import data.trellis.result

findings contains result.fixed(result.at(result.self, ["spec", _bound], _text), "unsafe", edits) if {
	input.budget.evictions == 0
	renamed := [{"op": "rename", "path": ["spec", _bound], "value": "maxUnavailable"} | _bound == "minAvailable"]
	edits := array.concat(renamed, [result.write(result.self, ["spec", _bound], 1)])
}

default _bound := "maxUnavailable"

_bound := "minAvailable" if input.object.spec.minAvailable

default _text := "allows no eviction"

_text := "allows no eviction of its only pod" if input.budget.pods == 1

_text := sprintf("allows no eviction of its %d pods", [input.budget.pods]) if input.budget.pods > 1
