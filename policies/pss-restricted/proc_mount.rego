# METADATA
# title: Unmasked /proc in a user namespace
# description: >-
#   The baseline level lets a pod with its own user namespace unmask /proc from Kubernetes 1.35. The restricted
#   level does not.
# custom:
#   id: pss-restricted/proc-mount
#   severity: warning
#   strict_severity: error
#   profiles: [default, strict]
#   kinds: [pod]
#   help: remove procMount
#   bad: |
#     hostUsers: false
#     containers:
#     - name: app
#       securityContext:
#         procMount: Unmasked
#   good: |
#     hostUsers: false
package trellis.rules.pss_restricted.proc_mount

import data.trellis.pss

findings contains finding if {
	pss.user_namespace
	some finding in pss.unmasked_proc
}
