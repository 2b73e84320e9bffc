# METADATA
# title: NetworkPolicy that selects no pods
# description: Unless its pods are made elsewhere, the policy neither allows nor closes anything.
# custom:
#   id: workload/network-policy-selects-nothing
#   severity: note
#   kinds: [NetworkPolicy]
#   help: make podSelector and the namespace match the pods
#   bad: |
#     apiVersion: networking.k8s.io/v1
#     kind: NetworkPolicy
#     metadata: {name: web}
#     spec:
#       podSelector:
#         matchLabels: {app: wbe}
#   good: |
#     apiVersion: networking.k8s.io/v1
#     kind: NetworkPolicy
#     metadata: {name: web}
#     spec:
#       podSelector:
#         matchLabels: {app: web}
package trellis.rules.workload.network_policy_selects_nothing

import data.trellis.result

findings contains result.at(result.self, ["spec", "podSelector"], text) if {
	input.network_policy.dangling
	text := result.hinted("selects no pods", input.network_policy, "near_miss")
}
