# METADATA
# title: No priority class
# description: >-
#   When capacity is short, pods without a priority are the first to be preempted and the last to be scheduled.
# custom:
#   id: ha/priority-class
#   severity: warning
#   profiles: [strict]
#   kinds: [pod]
#   help: set priorityClassName
#   bad: |
#     containers:
#     - name: app
#       image: registry.example/web:1.4.2
#   good: |
#     priorityClassName: business-critical
package trellis.rules.ha.priority_class

import data.trellis.pod
import data.trellis.result

findings contains result.at(pod.self, ["priorityClassName"], "has no priority class") if {
	pod.complete
	input.pod.long_running
	object.get(pod.spec, "priorityClassName", "") == ""
}
