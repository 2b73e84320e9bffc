# METADATA
# title: TLS Secret that no server can load
# description: >-
#   The certificate and the key have changed places, or one is in base64 once too often. An ingress controller then
#   serves its default certificate. Empty values and placeholders are left alone, since something else fills them
#   in.
# custom:
#   id: workload/tls-secret
#   severity: warning
#   kinds: [Secret]
#   help: put the PEM text under stringData, or its base64 under data
#   bad: |
#     apiVersion: v1
#     kind: Secret
#     metadata: {name: web}
#     type: kubernetes.io/tls
#     stringData:
#       tls.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0t
#       tls.key: LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0t
#   good: |
#     apiVersion: v1
#     kind: Secret
#     metadata: {name: web}
#     type: kubernetes.io/tls
#     data:
#       tls.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0t
#       tls.key: LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0t
package trellis.rules.workload.tls_secret

import data.trellis.result

findings contains result.at(result.self, [field, key], sprintf("has %s in %s", [_fault(key, text), key])) if {
	input.object.type == "kubernetes.io/tls"
	some field in ["data", "stringData"]
	some key in ["tls.crt", "tls.key"]
	text := _decoded(field, input.object[field][key])
}

_decoded("data", value) := base64.decode(value)

_decoded("stringData", value) := value

# This is how the base64 of any PEM text starts.
_fault(key, text) := "base64 in place of PEM text" if {
	startswith(text, "LS0tLS1CRUdJTi")
} else := sprintf("PEM text without a %s", [lower(_blocks[key])]) if {
	contains(text, "-----BEGIN ")
	not contains(text, concat("", [_blocks[key], "-----"]))
}

_blocks := {"tls.crt": "CERTIFICATE", "tls.key": "PRIVATE KEY"}
