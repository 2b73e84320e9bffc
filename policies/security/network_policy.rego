# METADATA
# title: Pods without a NetworkPolicy
# description: >-
#   A pod that no NetworkPolicy selects accepts connections from the whole cluster and may open them to anywhere.
# custom:
#   id: security/network-policy
#   severity: warning
#   profiles: [strict]
#   kinds: [pod]
#   help: add a NetworkPolicy that selects the pods, or one that denies by default in the namespace
#   bad: |
#     spec:
#       replicas: 2
#   good: |
#     spec:
#       replicas: 2
#     ---
#     apiVersion: networking.k8s.io/v1
#     kind: NetworkPolicy
#     metadata: {name: closed}
#     spec:
#       podSelector: {}
package trellis.rules.security.network_policy

import data.trellis.pod
import data.trellis.result

findings contains result.at(pod.metadata, ["labels"], "is selected by no NetworkPolicy") if {
	pod.complete
	not input.pod.network_policies

	# Network policies do not apply to the host's network.
	not pod.spec.hostNetwork
}
