# METADATA
# title: Budget that protects broken pods
# description: >-
#   By default a pod that is not ready can be evicted only while the budget is met, so a crashing application
#   blocks every drain.
# custom:
#   id: ha/pdb-unhealthy-eviction
#   severity: warning
#   profiles: [strict, gardener]
#   kinds: [PodDisruptionBudget]
#   help: >-
#     set unhealthyPodEvictionPolicy: AlwaysAllow
#   fix: >-
#     Safe: sets it.
#   bad: |
#     apiVersion: policy/v1
#     kind: PodDisruptionBudget
#     metadata: {name: web}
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
#       unhealthyPodEvictionPolicy: AlwaysAllow
#       selector:
#         matchLabels: {app: web}
package trellis.rules.ha.pdb_unhealthy_eviction

import data.trellis.result

_path := ["spec", "unhealthyPodEvictionPolicy"]

findings contains result.fixed(finding, "safe", [result.write(result.self, _path, "AlwaysAllow")]) if {
	input.budget
	not input.object.spec.unhealthyPodEvictionPolicy == "AlwaysAllow"
	finding := result.at(result.self, _path, "can keep unhealthy pods from being evicted")
}
