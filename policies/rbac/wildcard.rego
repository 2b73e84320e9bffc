# METADATA
# title: Wildcard in a role
# description: >-
#   A wildcard also grants whatever is added to the cluster later, and verbs such as escalate that nobody had in
#   mind.
# custom:
#   id: rbac/wildcard
#   severity: warning
#   kinds: [Role, ClusterRole]
#   help: list the groups, resources and verbs that are needed
#   bad: |
#     apiVersion: rbac.authorization.k8s.io/v1
#     kind: ClusterRole
#     metadata: {name: web}
#     rules:
#     - apiGroups: [machine.sapcloud.io]
#       resources: ["*"]
#       verbs: [get, list]
#   good: |
#     apiVersion: rbac.authorization.k8s.io/v1
#     kind: ClusterRole
#     metadata: {name: web}
#     rules:
#     - apiGroups: [machine.sapcloud.io]
#       resources: [machines, machinesets]
#       verbs: [get, list]
package trellis.rules.rbac.wildcard

import data.trellis.rbac
import data.trellis.result

findings contains result.at(result.self, ["rules", index, fields[0]], text) if {
	rbac.built_in
	some index, rule in input.object.rules
	fields := [field | some field in _fields; "*" in rule[field]]
	fields != []
	text := sprintf("has * in %s", [result.listed(fields)])
}

_fields := ["apiGroups", "resources", "verbs"]
