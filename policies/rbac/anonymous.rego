# METADATA
# title: Binding for anonymous users
# description: The rights go to everyone who can reach the API server, without any credential.
# custom:
#   id: rbac/anonymous
#   severity: warning
#   kinds: [RoleBinding, ClusterRoleBinding]
#   help: bind the role to a ServiceAccount or to a group of known users
#   bad: |
#     apiVersion: rbac.authorization.k8s.io/v1
#     kind: ClusterRoleBinding
#     metadata: {name: web}
#     roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
#     subjects:
#     - {kind: Group, name: "system:unauthenticated"}
#   good: |
#     apiVersion: rbac.authorization.k8s.io/v1
#     kind: ClusterRoleBinding
#     metadata: {name: web}
#     roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
#     subjects:
#     - {kind: ServiceAccount, name: web, namespace: shop}
package trellis.rules.rbac.anonymous

import data.trellis.rbac
import data.trellis.result

findings contains result.at(result.self, ["subjects", index, "name"], text) if {
	rbac.built_in
	some index, subject in input.object.subjects
	subject.name == _anonymous[subject.kind]
	text := sprintf("grants rights to %s", [subject.name])
}

_anonymous := {"Group": "system:unauthenticated", "User": "system:anonymous"}
