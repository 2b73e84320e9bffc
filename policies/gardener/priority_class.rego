# METADATA
# title: Priority class that is not Gardener's
# description: >-
#   Gardener's classes rank all of its components against each other. A pod with none, or with a home-made one,
#   stands outside that order.
# custom:
#   id: gardener/priority-class
#   severity: warning
#   profiles: [gardener]
#   kinds: [pod]
#   help: use one of Gardener's classes, such as gardener-system-900 for a seed extension
#   bad: |
#     priorityClassName: important
#   good: |
#     priorityClassName: gardener-system-900
package trellis.rules.gardener.priority_class

import data.trellis.pod
import data.trellis.result

_ranks := {
	"gardener-garden-system": ["100", "200", "300", "400", "500", "critical"],
	"gardener-shoot-system": ["600", "700", "800", "900"],
	"gardener-system": ["100", "200", "300", "400", "500", "600", "700", "800", "900", "critical"],
	"gardener-reserve": ["excess-capacity"],
	"system": ["cluster-critical", "node-critical"],
}

_classes contains concat("-", [family, rank]) if {
	some family, ranks in _ranks
	some rank in ranks
}

_class := object.get(pod.spec, "priorityClassName", "")

findings contains result.at(pod.self, ["priorityClassName"], "has no priority class") if {
	pod.complete
	_class == ""
}

findings contains result.at(pod.self, ["priorityClassName"], text) if {
	_class != ""
	not _class in _classes
	text := sprintf("has the priority class %q, which is not one of Gardener's", [_class])
}
