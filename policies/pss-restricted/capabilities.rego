# METADATA
# title: Capabilities not dropped
# description: >-
#   A container starts with about a dozen capabilities, of which few programs need any. The restricted level lets
#   it keep only NET_BIND_SERVICE.
# custom:
#   id: pss-restricted/capabilities
#   severity: warning
#   strict_severity: error
#   profiles: [default, strict]
#   kinds: [pod]
#   help: >-
#     set securityContext.capabilities.drop: [ALL], and add at most NET_BIND_SERVICE
#   fix: >-
#     Unsafe: adds ALL to the dropped capabilities of an unprivileged container.
#   bad: |
#     containers:
#     - name: app
#       securityContext:
#         capabilities:
#           drop: [NET_RAW]
#   good: |
#     containers:
#     - name: app
#       securityContext:
#         capabilities:
#           drop: [ALL]
#           add: [NET_BIND_SERVICE]
package trellis.rules.pss_restricted.capabilities

import data.trellis.pod
import data.trellis.pss
import data.trellis.result

_drop := ["securityContext", "capabilities", "drop"]

findings contains pss.fixable(container, _drop, "does not drop ALL capabilities", edits) if {
	not pod.windows
	some container in pod.complete_containers
	not "ALL" in object.get(container.spec, _drop, [])
	edits := [result.add(container, _drop, "ALL")]
}

findings contains pss.at(container, ["securityContext", "capabilities", "add"], text) if {
	not pod.windows
	some container in pod.containers
	added := container.spec.securityContext.capabilities.add
	beyond := {name | some name in added; name in pss.baseline_capabilities; name != "NET_BIND_SERVICE"}
	count(beyond) > 0
	text := sprintf("adds %s", [result.listed(beyond)])
}
