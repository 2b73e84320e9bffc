# METADATA
# title: No high-availability type
# description: >-
#   Gardener's webhook sets the replica count only of components that say whether they are a controller or a
#   server. An HPA needs the label too, or it scales the component back down.
# custom:
#   id: gardener/ha-type
#   severity: warning
#   profiles: [gardener]
#   kinds: [Deployment, StatefulSet, HorizontalPodAutoscaler]
#   help: >-
#     add the label high-availability-config.resources.gardener.cloud/type: controller, or server if every replica
#     serves requests
#   bad: |
#     spec:
#       replicas: 1
#   good: |
#     metadata:
#       labels:
#         high-availability-config.resources.gardener.cloud/type: controller
#     spec:
#       replicas: 1
package trellis.rules.gardener.ha_type

import data.trellis.gardener
import data.trellis.result

_path := ["metadata", "labels", gardener.type_label]

_type := object.get(input.object, _path, "")

findings contains result.at(result.self, _path, "has no high-availability type label") if {
	input.scale
	_unlabelled
	not gardener.observability
}

findings contains result.at(result.self, _path, text) if {
	input.autoscaler.target.gardener_replicas
	_unlabelled
	text := sprintf("lacks the high-availability type label of %s", [input.autoscaler.target.name])
}

findings contains result.at(result.self, _path, text) if {
	not _type in {"", "controller", "server"}
	text := sprintf("has the unknown high-availability type %q, which acts as server", [_type])
}

_unlabelled if {
	_type == ""
	not input.object.metadata.labels[gardener.skip_label]
}
