# METADATA
# title: Capability beyond the default set
# description: >-
#   Capabilities outside the container runtime's default set, such as SYS_ADMIN, give control over parts of the
#   node.
# custom:
#   id: pss-baseline/capabilities
#   severity: error
#   kinds: [pod]
#   help: remove the capability, or run the pod in a namespace that enforces the privileged level
#   bad: |
#     containers:
#     - name: app
#       securityContext:
#         capabilities:
#           add: [SYS_ADMIN]
#   good: |
#     containers:
#     - name: app
#       securityContext:
#         capabilities:
#           add: [NET_BIND_SERVICE]
package trellis.rules.pss_baseline.capabilities

import data.trellis.pod
import data.trellis.pss
import data.trellis.result

findings contains pss.at(container, ["securityContext", "capabilities", "add"], text) if {
	some container in pod.containers
	added := container.spec.securityContext.capabilities.add
	beyond := {name | some name in added; not name in pss.baseline_capabilities; not _is_placeholder(name)}
	count(beyond) > 0
	text := sprintf("adds %s", [result.listed(beyond)])
}

_is_placeholder(name) if strings.any_prefix_match(name, ["$", "{{"])
