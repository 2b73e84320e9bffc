# METADATA
# title: Autoscaler without a target
# description: >-
#   Unless its target is made elsewhere, the autoscaler scales nothing. With a near miss, and in the strict profile,
#   reference/missing says so instead.
# custom:
#   id: workload/autoscaler-target
#   severity: note
#   profiles: [default, gardener]
#   kinds: [HorizontalPodAutoscaler, ScaledObject]
#   help: make scaleTargetRef and the namespace match the workload
#   bad: |
#     apiVersion: autoscaling/v2
#     kind: HorizontalPodAutoscaler
#     metadata: {name: web}
#     spec:
#       scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: cart}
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
package trellis.rules.workload.autoscaler_target

import data.trellis.result

findings contains result.at(result.self, ["spec", "scaleTargetRef"], text) if {
	input.autoscaler.dangling
	not input.autoscaler.near_miss
	target := input.object.spec.scaleTargetRef
	text := sprintf("targets %s %q, which is not here", [object.get(target, "kind", "Deployment"), target.name])
}
