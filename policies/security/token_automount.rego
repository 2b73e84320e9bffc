# METADATA
# title: Service account token mounted
# description: >-
#   Every pod gets a token for the API server unless it or its ServiceAccount declines, and few pods use it.
# custom:
#   id: security/token-automount
#   severity: warning
#   profiles: [strict]
#   kinds: [pod]
#   help: >-
#     set automountServiceAccountToken: false on the pod or its ServiceAccount, unless it calls the API server
#   bad: |
#     serviceAccountName: web
#   good: |
#     serviceAccountName: web
#     automountServiceAccountToken: false
package trellis.rules.security.token_automount

import data.trellis.pod
import data.trellis.result

findings contains result.at(pod.self, ["automountServiceAccountToken"], "mounts a service account token") if {
	pod.mounts_token
}
