# METADATA
# title: Binding to cluster-admin
# description: >-
#   cluster-admin may do anything to anything, so one stolen token gives away the cluster, or with a RoleBinding
#   the namespace.
# custom:
#   id: rbac/cluster-admin
#   severity: warning
#   kinds: [RoleBinding, ClusterRoleBinding]
#   help: bind a role that has only the rights that are needed
#   bad: |
#     apiVersion: rbac.authorization.k8s.io/v1
#     kind: ClusterRoleBinding
#     metadata: {name: web}
#     roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
#     subjects:
#     - {kind: ServiceAccount, name: web, namespace: shop}
#   good: |
#     apiVersion: rbac.authorization.k8s.io/v1
#     kind: ClusterRoleBinding
#     metadata: {name: web}
#     roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
#     subjects:
#     - {kind: ServiceAccount, name: web, namespace: shop}
package trellis.rules.rbac.cluster_admin

import data.trellis.rbac
import data.trellis.result

findings contains result.at(result.self, ["roleRef", "name"], "grants cluster-admin") if {
	rbac.built_in
	input.object.roleRef.kind == "ClusterRole"
	input.object.roleRef.name == "cluster-admin"
}
