# METADATA
# title: Update that cannot start
# description: >-
#   Required anti-affinity allows one pod a zone. When every zone has one and the strategy may not stop a pod
#   first, the new pod has nowhere to go. The default of 25% rounds down to none below four replicas.
# custom:
#   id: ha/rollout-deadlock
#   severity: warning
#   strict_severity: error
#   kinds: [Deployment, StatefulSet, Rollout]
#   help: >-
#     set maxUnavailable: 1, or use a topologySpreadConstraint in place of the anti-affinity
#   bad: |
#     affinity:
#       podAntiAffinity:
#         requiredDuringSchedulingIgnoredDuringExecution:
#         - topologyKey: topology.kubernetes.io/zone
#           labelSelector:
#             matchLabels: {app: web}
#     ---
#     apiVersion: v1
#     kind: Namespace
#     metadata:
#       name: shop
#       annotations:
#         high-availability-config.resources.gardener.cloud/zones: a,b
#   good: |
#     topologySpreadConstraints:
#     - maxSkew: 1
#       topologyKey: topology.kubernetes.io/zone
#       whenUnsatisfiable: DoNotSchedule
#       labelSelector:
#         matchLabels: {app: web}
#     ---
#     apiVersion: v1
#     kind: Namespace
#     metadata:
#       name: shop
#       annotations:
#         high-availability-config.resources.gardener.cloud/zones: a,b
package trellis.rules.ha.rollout_deadlock

import data.trellis.result
import data.trellis.spread

findings contains result.at(result.self, input.scale.rollout.path, text) if {
	input.scale.rollout.unavailable == 0
	input.scale.floor >= count(input.scale.zones)
	some actual in input.scale.spreads
	actual.key == spread.zone
	actual.exclusive
	text := "fills every zone under required anti-affinity and may not stop a pod first, so an update never starts"
}
