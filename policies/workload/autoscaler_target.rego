# METADATA
# title: Autoscaler without a target
# description: Unless its target is made elsewhere, the autoscaler scales nothing.
# custom:
#   id: workload/autoscaler-target
#   severity: note
#   kinds: [HorizontalPodAutoscaler, ScaledObject]
#   help: make scaleTargetRef and the namespace match the workload
#   bad: |
#     apiVersion: autoscaling/v2
#     kind: HorizontalPodAutoscaler
#     metadata: {name: web}
#     spec:
#       scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: wbe}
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
	target := input.object.spec.scaleTargetRef
	missing := sprintf("targets %s %q, which is not here", [object.get(target, "kind", "Deployment"), target.name])
	text := result.hinted(missing, input.autoscaler, "near_miss")
}
