# METADATA
# title: Container may run as root
# description: >-
#   Without runAsNonRoot the image decides, and most images run as root, which makes every other weakness worse.
# custom:
#   id: pss-restricted/run-as-non-root
#   severity: warning
#   strict_severity: error
#   kinds: [pod]
#   help: >-
#     set securityContext.runAsNonRoot: true on the pod or the container
#   fix: >-
#     Unsafe: sets it to true, unless the user is 0 or the container is privileged.
#   bad: |
#     securityContext:
#       runAsUser: 65532
#   good: |
#     securityContext:
#       runAsUser: 65532
#       runAsNonRoot: true
package trellis.rules.pss_restricted.run_as_non_root

import data.trellis.pod
import data.trellis.pss
import data.trellis.result

_path := ["securityContext", "runAsNonRoot"]

findings contains _finding(subject, "sets runAsNonRoot to false") if {
	not pss.user_namespace
	some subject in pod.subjects
	subject.spec.securityContext.runAsNonRoot == false
}

findings contains _finding(container, "may run as root") if {
	not pss.user_namespace
	object.get(pod.spec, _path, null) == null
	some container in pod.complete_containers
	object.get(container.spec, _path, null) == null
}

_finding(subject, text) := pss.fixable(subject, _path, text, _edits(subject))

# The kubelet refuses to start user 0 under runAsNonRoot.
_edits(subject) := [] if _runs_as_root(subject)

else := [result.write(subject, _path, true)]

_runs_as_root(subject) if pod.effective(subject, "runAsUser") == 0

_runs_as_root(subject) if {
	not subject.list
	some container in pod.containers
	container.spec.securityContext.runAsUser == 0
}
