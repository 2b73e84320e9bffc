# METADATA
# title: No seccomp profile
# description: Most kubelets run a container unconfined unless it or its pod names a seccomp profile.
# custom:
#   id: pss-restricted/seccomp
#   severity: warning
#   strict_severity: error
#   profiles: [default, strict]
#   kinds: [pod]
#   help: >-
#     set securityContext.seccompProfile.type: RuntimeDefault on the pod or the container
#   fix: >-
#     Unsafe: gives an unprivileged container the profile RuntimeDefault.
#   bad: |
#     securityContext:
#       runAsNonRoot: true
#   good: |
#     securityContext:
#       runAsNonRoot: true
#       seccompProfile: {type: RuntimeDefault}
package trellis.rules.pss_restricted.seccomp

import data.trellis.pod
import data.trellis.pss
import data.trellis.result

_path := ["securityContext", "seccompProfile"]

findings contains pss.fixable(container, _path, "has no seccomp profile", _edits(container)) if {
	not pod.windows
	some container in pod.complete_containers
	not pod.effective(container, "seccompProfile")
}

# The API server rejects a field that disagrees with the older annotation.
_edits(container) := [] if {
	pod.metadata.spec.annotations[concat("/", ["container.seccomp.security.alpha.kubernetes.io", container.name])]
} else := [result.write(container, array.concat(_path, ["type"]), "RuntimeDefault")]
