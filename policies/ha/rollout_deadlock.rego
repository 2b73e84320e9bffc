# METADATA
# title: Update that cannot start
# description: >-
#   The strategy may not stop a pod before its successor is ready, and the successor cannot start: required
#   anti-affinity allows one pod a zone and every zone has one, or the old pod holds a claim that only one node can
#   mount. The default of 25% rounds down to none below four replicas. With one pod a node it is a note, since one
#   spare node is enough.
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

import data.trellis.pod
import data.trellis.result
import data.trellis.spread

findings contains result.at(result.self, input.scale.rollout.path, text) if {
	_fills_zones
	text := "fills every zone under required anti-affinity and may not stop a pod first, so an update never starts"
}

findings contains object.union(result.at(result.self, input.scale.rollout.path, text), {"severity": "note"}) if {
	_excludes(spread.host)
	not _fills_zones
	text := sprintf(
		"has required anti-affinity and may not stop a pod first, so an update needs more than %d nodes",
		[input.scale.floor],
	)
}

# With more replicas, ha/single-writer-volume has the cause.
findings contains object.union(result.at(result.self, ["spec", "strategy"], text), {"help": help}) if {
	input.scale.ceiling == 1
	wait := input.scale.waits_for_claim
	text := sprintf("starts a new pod while the old one holds the claim %q, %s", [wait.claim, _outcome(wait)])
	help := "set strategy.type to Recreate, or maxUnavailable to 1"
}

_outcome(wait) := "which only one pod can mount, so an update never finishes" if wait.always

else := "so an update hangs unless both are on one node" if not _stays_on_its_node

_stays_on_its_node if pod.spec.nodeName

_stays_on_its_node if pod.spec.nodeSelector[spread.host]

_stays_on_its_node if pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution

_stays_on_its_node if {
	some term in pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms
	some requirement in term.matchExpressions
	requirement.key == spread.host
	requirement.operator == "In"
	count(requirement.values) == 1
}

_fills_zones if {
	_excludes(spread.zone)
	input.scale.floor >= count(input.scale.zones)
}

_excludes(key) if {
	input.scale.rollout.unavailable == 0
	some actual in input.scale.spreads
	actual.key == key
	actual.exclusive
}
