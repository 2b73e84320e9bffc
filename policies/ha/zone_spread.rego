# METADATA
# title: Replicas may share a zone
# description: >-
#   When several zones are declared, by --zones or on the Namespace, only a hard constraint keeps a zone failure
#   from taking every replica.
# custom:
#   id: ha/zone-spread
#   severity: warning
#   strict_severity: error
#   kinds: [Deployment, StatefulSet, Rollout]
#   help: add a topologySpreadConstraint on topology.kubernetes.io/zone with maxSkew 1 and DoNotSchedule
#   fix: >-
#     Unsafe: adds the constraint, or tightens the one that is there.
#   bad: |
#     topologySpreadConstraints:
#     - maxSkew: 1
#       topologyKey: topology.kubernetes.io/zone
#       whenUnsatisfiable: ScheduleAnyway
#       labelSelector:
#         matchLabels: {app: web}
#     ---
#     apiVersion: v1
#     kind: Namespace
#     metadata:
#       name: shop
#       annotations:
#         high-availability-config.resources.gardener.cloud/zones: a,b,c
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
#         high-availability-config.resources.gardener.cloud/zones: a,b,c
package trellis.rules.ha.zone_spread

import data.trellis.result
import data.trellis.spread

findings contains result.fixed(result.at(result.self, spread.path(spread.zone), text), "unsafe", edits) if {
	some wanted in input.scale.wanted_spreads
	wanted.topologyKey == spread.zone
	not spread.meets(wanted)
	text := _text(wanted)
	edits := spread.edits(wanted)
}

_text(wanted) := sprintf("spreads over zones less strictly than DoNotSchedule with maxSkew %d", [wanted.maxSkew]) if {
	spread.present(spread.zone)
} else := sprintf("does not spread its %d replicas over zones", [input.scale.floor])
