# METADATA
# title: ClusterRole that reads every Secret
# description: Bound cluster-wide, the role can read the credentials of every namespace.
# custom:
#   id: rbac/secrets-read
#   severity: note
#   kinds: [ClusterRole]
#   help: use a Role in the namespaces that need it, or name the Secrets in resourceNames
#   bad: |
#     apiVersion: rbac.authorization.k8s.io/v1
#     kind: ClusterRole
#     metadata: {name: web}
#     rules:
#     - apiGroups: [""]
#       resources: [secrets]
#       verbs: [get]
#   good: |
#     apiVersion: rbac.authorization.k8s.io/v1
#     kind: ClusterRole
#     metadata: {name: web}
#     rules:
#     - apiGroups: [""]
#       resources: [secrets]
#       resourceNames: [web-tls]
#       verbs: [get]
package trellis.rules.rbac.secrets_read

import data.trellis.rbac
import data.trellis.result

findings contains result.at(result.self, ["rules", index, "resources"], "can read every Secret") if {
	rbac.built_in
	some index, rule in input.object.rules
	rbac.covers(rule.resources, "secrets")
	rbac.covers(rule.apiGroups, "")
	rbac.allows(rule, ["get", "list", "watch"])
	object.get(rule, "resourceNames", []) == []
}
