# METADATA
# title: Key that its ConfigMap or Secret lacks
# description: >-
#   The kubelet does not start a container whose variable or volume needs a key that is not there. The keys of a Secret
#   are also known from the ExternalSecret, SealedSecret or Certificate that makes it. It is a warning where the two may
#   not belong together, where the target has no keys at all, and for a subPath, which is mounted as an empty folder.
# custom:
#   id: reference/key
#   severity: error
#   kinds: [pod]
#   help: correct the key, add it, or mark the reference as optional
#   bad: |
#     containers:
#     - name: app
#       env:
#       - name: CURRENCY
#         valueFrom:
#           configMapKeyRef: {name: web, key: curency}
#     ---
#     apiVersion: v1
#     kind: ConfigMap
#     metadata: {name: web}
#     data: {currency: EUR}
#   good: |
#     containers:
#     - name: app
#       env:
#       - name: CURRENCY
#         valueFrom:
#           configMapKeyRef: {name: web, key: currency}
#     ---
#     apiVersion: v1
#     kind: ConfigMap
#     metadata: {name: web}
#     data: {currency: EUR}
package trellis.rules.reference.key

import data.trellis.result

findings contains _weighed(result.at(result.self, key.path, result.hinted(text, key, "near_miss")), key) if {
	some key in input.references.keys
	text := sprintf("needs the key %s, which %s lacks", [key.wanted, key.target])
}

# One with no keys is often there for a program to fill.
_weighed(finding, key) := finding if {
	key.certain
	not key.empty
} else := object.union(finding, {"severity": "warning"})
