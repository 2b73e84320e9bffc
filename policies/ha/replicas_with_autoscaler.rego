# METADATA
# title: Replicas set under an autoscaler
# description: >-
#   Each apply resets the count that the autoscaler has chosen, which can drop most pods at the busiest time.
# custom:
#   id: ha/replicas-with-autoscaler
#   severity: warning
#   strict_severity: error
#   kinds: [Deployment, StatefulSet, Rollout]
#   help: remove replicas, and let the autoscaler own the count
#   bad: |
#     spec:
#       replicas: 3
#     ---
#     apiVersion: autoscaling/v2
#     kind: HorizontalPodAutoscaler
#     metadata: {name: web}
#     spec:
#       scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
#       minReplicas: 2
#       maxReplicas: 8
#   good: |
#     apiVersion: autoscaling/v2
#     kind: HorizontalPodAutoscaler
#     metadata: {name: web}
#     spec:
#       scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
#       minReplicas: 2
#       maxReplicas: 8
package trellis.rules.ha.replicas_with_autoscaler

import data.trellis.result

findings contains result.at(result.self, ["spec", "replicas"], text) if {
	input.object.spec.replicas != 0
	not _managed
	text := sprintf("sets replicas, so each apply overrides %s", [input.scale.autoscaler])
}

# A Deployment that only lends its template to a Rollout may keep pods of its own during the move.
_managed if input.scale.lends_template

_managed if {
	input.scale.webhook
	input.scale.gardener_replicas
}
