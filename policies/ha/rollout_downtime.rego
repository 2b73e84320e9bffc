# METADATA
# title: Update that stops every replica
# description: The strategy may stop all replicas before a new one is ready, so each update is an outage.
# custom:
#   id: ha/rollout-downtime
#   severity: warning
#   strict_severity: error
#   kinds: [Deployment, StatefulSet, Rollout]
#   help: use a rolling update with maxUnavailable below the number of replicas
#   bad: |
#     spec:
#       replicas: 2
#       strategy: {type: Recreate}
#   good: |
#     spec:
#       replicas: 2
#       strategy:
#         rollingUpdate: {maxUnavailable: 1}
package trellis.rules.ha.rollout_downtime

import data.trellis.result

findings contains result.at(result.self, input.scale.rollout.path, text) if {
	input.scale.rollout.unavailable >= input.scale.floor
	text := sprintf("can stop all %d replicas at once in an update", [input.scale.floor])
}
