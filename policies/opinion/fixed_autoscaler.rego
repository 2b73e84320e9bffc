# METADATA
# title: Autoscaler that cannot scale
# description: >-
#   With equal bounds it only holds the count. Overlays and charts do that on purpose for small installations.
# custom:
#   id: opinion/fixed-autoscaler
#   severity: warning
#   profiles: [none]
#   kinds: [HorizontalPodAutoscaler]
#   help: raise maxReplicas, or drop the autoscaler and set replicas
#   bad: |
#     apiVersion: autoscaling/v2
#     kind: HorizontalPodAutoscaler
#     metadata: {name: web}
#     spec:
#       scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
#       minReplicas: 3
#       maxReplicas: 3
#   good: |
#     apiVersion: autoscaling/v2
#     kind: HorizontalPodAutoscaler
#     metadata: {name: web}
#     spec:
#       scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
#       minReplicas: 3
#       maxReplicas: 6
package trellis.rules.opinion.fixed_autoscaler

import data.trellis.result

findings contains result.at(result.self, ["spec", "maxReplicas"], "has equal bounds") if {
	input.object.spec.maxReplicas == object.get(input.object.spec, "minReplicas", 1)
}
