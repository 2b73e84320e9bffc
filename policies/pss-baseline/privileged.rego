# METADATA
# title: Privileged container
# description: >-
#   A privileged container has every capability and every device of the node, so whoever controls it controls the
#   node.
# custom:
#   id: pss-baseline/privileged
#   severity: error
#   kinds: [pod]
#   help: remove it, and add only the capabilities that the container needs
#   bad: |
#     containers:
#     - name: app
#       securityContext:
#         privileged: true
#   good: |
#     containers:
#     - name: app
#       securityContext:
#         capabilities:
#           add: [NET_BIND_SERVICE]
package trellis.rules.pss_baseline.privileged

import data.trellis.pod
import data.trellis.pss

findings contains pss.at(container, ["securityContext", "privileged"], "is privileged") if {
	some container in pod.containers
	container.spec.securityContext.privileged == true
}
