# METADATA
# title: Pods not pinned to their zones
# description: >-
#   With zone pinning or a failure tolerance, pods belong in the declared zones. A node need match only one
#   selector term, so each term must name them.
# custom:
#   id: ha/zone-pinning
#   severity: warning
#   strict_severity: error
#   kinds: [Deployment, StatefulSet, Rollout]
#   help: require topology.kubernetes.io/zone In the declared zones in every node selector term
#   fix: >-
#     Unsafe: adds the zones to each term that does not mention any.
#   bad: |
#     apiVersion: v1
#     kind: Namespace
#     metadata:
#       name: shop
#       annotations:
#         high-availability-config.resources.gardener.cloud/zones: a,b
#         high-availability-config.resources.gardener.cloud/zone-pinning: "true"
#   good: |
#     affinity:
#       nodeAffinity:
#         requiredDuringSchedulingIgnoredDuringExecution:
#           nodeSelectorTerms:
#           - matchExpressions:
#             - {key: topology.kubernetes.io/zone, operator: In, values: [a, b]}
#     ---
#     apiVersion: v1
#     kind: Namespace
#     metadata:
#       name: shop
#       annotations:
#         high-availability-config.resources.gardener.cloud/zones: a,b
#         high-availability-config.resources.gardener.cloud/zone-pinning: "true"
package trellis.rules.ha.zone_pinning

import data.trellis.pod
import data.trellis.result

_path := ["affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution", "nodeSelectorTerms"]

_required := input.scale.zone_requirement

_terms := object.get(pod.spec, _path, [])

findings contains result.fixed(result.at(pod.self, _path, text), "unsafe", _edits) if {
	input.scale.floor > 0
	not input.scale.webhook
	text := sprintf("may run outside the zones %s", [result.listed(_required.values)])
	not _selected
	_loose
}

_selected if pod.spec.nodeSelector[_required.key] in _required.values

_loose if _terms == []

_loose if count(_loose_terms) > 0

_loose_terms contains index if {
	some index, term in _terms
	not _pins(term)
}

_pins(term) if {
	some expression in term.matchExpressions
	expression.key == _required.key
	expression.operator == "In"
	every zone in expression.values {
		zone in _required.values
	}
}

# A pod that is sent to another zone could run nowhere with both demands.
_edits := [] if {
	pod.spec.nodeSelector[_required.key]
} else := [] if {
	some index in _loose_terms
	some expression in _terms[index].matchExpressions
	expression.key == _required.key
} else := [result.add(pod.self, _path, {"matchExpressions": [_required]})] if {
	_terms == []
} else := [result.add(pod.self, array.concat(_path, [index, "matchExpressions"]), _required) |
	some index in _loose_terms
]
