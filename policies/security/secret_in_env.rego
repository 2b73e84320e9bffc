# METADATA
# title: Credential written in the manifest
# description: Everyone who can read the repository or the workload can read a literal value in env.
# custom:
#   id: security/secret-in-env
#   severity: warning
#   kinds: [pod]
#   help: keep it in a Secret, and use valueFrom.secretKeyRef
#   bad: |
#     containers:
#     - name: app
#       env:
#       - {name: DB_PASSWORD, value: made-up-value}
#   good: |
#     containers:
#     - name: app
#       env:
#       - name: DB_PASSWORD
#         valueFrom:
#           secretKeyRef: {name: db, key: password}
package trellis.rules.security.secret_in_env

import data.trellis.credential
import data.trellis.pod
import data.trellis.result

findings contains result.at(container, ["env", index, "value"], text) if {
	some container in pod.containers
	some index, variable in container.spec.env
	credential.is_in(upper(variable.name), variable.value)
	text := sprintf("has a credential as the literal value of %s", [variable.name])
}
