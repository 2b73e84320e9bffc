# METADATA
# title: Unmasked /proc
# description: >-
#   The runtime masks the parts of /proc that expose the node's kernel. From Kubernetes 1.35 a pod with its own
#   user namespace may unmask them.
# custom:
#   id: pss-baseline/proc-mount
#   severity: error
#   kinds: [pod]
#   help: remove procMount
#   bad: |
#     containers:
#     - name: app
#       securityContext:
#         procMount: Unmasked
#   good: |
#     containers:
#     - name: app
#       securityContext:
#         procMount: Default
package trellis.rules.pss_baseline.proc_mount

import data.trellis.pss

findings contains finding if {
	not pss.user_namespace
	some finding in pss.unmasked_proc
}
