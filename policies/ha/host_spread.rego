# METADATA
# title: Replicas may share a node
# description: >-
#   Without a spread constraint or anti-affinity that selects its own pods, several replicas can land on one node and
#   fail with it. With a failure tolerance, the spread must be a hard one. A host port, or required anti-affinity over
#   zones, keeps them apart as well.
# custom:
#   id: ha/host-spread
#   severity: warning
#   strict_severity: error
#   kinds: [Deployment, StatefulSet, Rollout]
#   help: add a topologySpreadConstraint on kubernetes.io/hostname that selects the workload's own pods
#   fix: >-
#     Safe: adds a soft constraint. Unsafe: adds a hard one, or hardens the one that is there.
#   bad: |
#     spec:
#       replicas: 2
#   good: |
#     topologySpreadConstraints:
#     - maxSkew: 1
#       topologyKey: kubernetes.io/hostname
#       whenUnsatisfiable: ScheduleAnyway
#       labelSelector:
#         matchLabels: {app: web}
package trellis.rules.ha.host_spread

import data.trellis.result
import data.trellis.spread

findings contains result.fixed(finding, _safety[wanted.whenUnsatisfiable], spread.edits(wanted)) if {
	not input.scale.one_per_node
	some wanted in input.scale.wanted_spreads
	wanted.topologyKey == spread.host
	not spread.meets(wanted)
	finding := result.at(result.self, spread.path(spread.host), _text)
}

_safety := {"DoNotSchedule": "unsafe", "ScheduleAnyway": "safe"}

_text := "only prefers to spread over nodes, but must (DoNotSchedule)" if spread.present(spread.host)

else := sprintf("does not spread its %d replicas over nodes", [input.scale.floor])
