# METADATA
# title: Privilege escalation allowed
# description: >-
#   Unless allowPrivilegeEscalation is false, a setuid program in the image can give a process more privileges
#   than it started with.
# custom:
#   id: pss-restricted/privilege-escalation
#   severity: warning
#   strict_severity: error
#   kinds: [pod]
#   help: >-
#     set securityContext.allowPrivilegeEscalation: false on the container
#   fix: >-
#     Unsafe: sets it to false, unless the container is privileged or adds SYS_ADMIN.
#   bad: |
#     containers:
#     - name: app
#       securityContext:
#         runAsNonRoot: true
#   good: |
#     containers:
#     - name: app
#       securityContext:
#         runAsNonRoot: true
#         allowPrivilegeEscalation: false
package trellis.rules.pss_restricted.privilege_escalation

import data.trellis.pod
import data.trellis.pss
import data.trellis.result

_path := ["securityContext", "allowPrivilegeEscalation"]

findings contains pss.fixable(container, _path, "allows privilege escalation", _edits(container)) if {
	not pod.windows
	some container in pod.containers
	object.get(container.spec, _path, pod.complete) != false
}

# SYS_ADMIN allows escalation whatever the field says, and the API server rejects the pair.
_edits(container) := [] if {
	some name in container.spec.securityContext.capabilities.add
	name in {"CAP_SYS_ADMIN", "SYS_ADMIN"}
} else := [result.write(container, _path, false)]
