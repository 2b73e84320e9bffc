# METADATA
# title: Explicit root user
# description: User 0 in a container is user 0 to the node's kernel.
# custom:
#   id: pss-restricted/run-as-user
#   severity: warning
#   strict_severity: error
#   kinds: [pod]
#   help: set runAsUser to another ID, such as 65532
#   bad: |
#     securityContext:
#       runAsUser: 0
#   good: |
#     securityContext:
#       runAsUser: 65532
package trellis.rules.pss_restricted.run_as_user

import data.trellis.pod
import data.trellis.pss

findings contains pss.at(subject, ["securityContext", "runAsUser"], "runs as user 0") if {
	not pss.user_namespace
	some subject in pod.subjects
	subject.spec.securityContext.runAsUser == 0
}
