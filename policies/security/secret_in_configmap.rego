# METADATA
# title: Credential in a ConfigMap
# description: >-
#   Far more people and programs may read ConfigMaps than Secrets, and nothing encrypts them or hides them in logs.
#   Values of one line are judged as those in env are; a whole file counts only if it holds a private key.
# custom:
#   id: security/secret-in-configmap
#   severity: warning
#   kinds: [ConfigMap]
#   help: move the value to a Secret that is kept out of the repository
#   bad: |
#     apiVersion: v1
#     kind: ConfigMap
#     metadata: {name: web}
#     data:
#       DB_PASSWORD: hunter2
#   good: |
#     apiVersion: v1
#     kind: ConfigMap
#     metadata: {name: web}
#     data:
#       DB_PASSWORD_FILE: /secrets/db/password
package trellis.rules.security.secret_in_configmap

import data.trellis.credential
import data.trellis.result

findings contains result.at(result.self, ["data", key], sprintf("holds a credential in %s", [key])) if {
	some key, value in input.object.data
	_is_credential(key, value)
}

_is_credential(key, value) if {
	not contains(value, "\n")
	credential.is_in(upper(key), value)
}

_is_credential(_, value) if {
	contains(value, "PRIVATE KEY-----")
	regex.match(`-----BEGIN [A-Z ]*PRIVATE KEY-----\s+[A-Za-z0-9+/]{40}`, value)
}
