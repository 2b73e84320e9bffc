# METADATA
# title: Replica count that the webhook lowers
# description: >-
#   Without an autoscaler, Gardener's webhook replaces the written count with its own, also when that is less.
# custom:
#   id: gardener/replicas-lowered
#   severity: warning
#   profiles: [gardener]
#   kinds: [Deployment, StatefulSet]
#   help: state the count in the annotation high-availability-config.resources.gardener.cloud/replicas
#   bad: |
#     metadata:
#       labels:
#         high-availability-config.resources.gardener.cloud/type: server
#     spec:
#       replicas: 5
#   good: |
#     metadata:
#       labels:
#         high-availability-config.resources.gardener.cloud/type: server
#       annotations:
#         high-availability-config.resources.gardener.cloud/replicas: "5"
package trellis.rules.gardener.replicas_lowered

import data.trellis.result

findings contains result.at(result.self, ["spec", "replicas"], text) if {
	input.scale.webhook
	written := input.object.spec.replicas
	is_number(written)
	input.scale.replicas < written
	text := sprintf("asks for %v replicas, but the webhook lowers that to %d", [written, input.scale.replicas])
}
