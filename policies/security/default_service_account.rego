# METADATA
# title: Token of the default ServiceAccount
# description: >-
#   All pods of a namespace share its default ServiceAccount, so a right given to one of them is given to all.
# custom:
#   id: security/default-service-account
#   severity: warning
#   profiles: [strict, gardener]
#   kinds: [pod]
#   help: >-
#     give the pod its own ServiceAccount, or set automountServiceAccountToken: false
#   bad: |
#     serviceAccountName: default
#   good: |
#     serviceAccountName: web
package trellis.rules.security.default_service_account

import data.trellis.pod
import data.trellis.result

findings contains result.at(pod.self, ["serviceAccountName"], "mounts the token of the default ServiceAccount") if {
	pod.complete
	input.pod.account == "default"
	pod.mounts_token
}
