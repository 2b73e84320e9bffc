# METADATA
# title: Budget that allows no eviction
# description: >-
#   At the least number of replicas that will run, the budget lets no pod be evicted, so draining a node hangs.
#   Percentages round up, and a budget with neither bound allows nothing. With maxUnavailable or a percentage,
#   neither does one that selects the pods of a Job or a DaemonSet, or only bare pods, since those have no scale.
#   That is a warning for a Job that is deleted when it has finished, and for DaemonSets alone, which a drain skips.
# custom:
#   id: ha/pdb-blocks-drain
#   severity: error
#   kinds: [PodDisruptionBudget]
#   help: >-
#     use maxUnavailable: 1, or run more replicas than minAvailable
#   fix: >-
#     Unsafe: replaces the bound with maxUnavailable 1, if all selected pods have a scale.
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

findings contains result.fixed(result.at(result.self, ["spec", _bound], _text), "unsafe", _edits) if {
	input.budget.evictions == 0
	not input.budget.unscaled.blocks
}

findings contains object.union(result.at(result.self, ["spec", _bound], text), _unscaled_advice) if {
	input.budget.unscaled.blocks
	text := sprintf("allows no eviction, because %s has no scale to work out its bound from", [input.budget.unscaled.name])
}

_unscaled_help := "select only the pods of Deployments and StatefulSets, or give minAvailable as a whole number"

_unscaled_advice := {"help": _unscaled_help, "severity": "warning"} if input.budget.unscaled.passing

else := {"help": _unscaled_help}

_edits := [] if input.budget.unscaled

else := array.concat(
	[{"op": "rename", "path": ["spec", _bound], "value": "maxUnavailable"} | _bound == "minAvailable"],
	[result.write(result.self, ["spec", _bound], 1)],
)

default _bound := "maxUnavailable"

_bound := "minAvailable" if input.object.spec.minAvailable

default _text := "allows no eviction"

_text := "allows no eviction of its only pod" if input.budget.pods == 1

_text := sprintf("allows no eviction of its %d pods", [input.budget.pods]) if input.budget.pods > 1
