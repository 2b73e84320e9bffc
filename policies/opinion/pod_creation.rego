# METADATA
# title: Role that can create pods
# description: >-
#   Whoever creates pods in a namespace can mount each of its Secrets and act as each of its ServiceAccounts. Most
#   operators need the right.
# custom:
#   id: opinion/pod-creation
#   severity: warning
#   profiles: [none]
#   kinds: [ClusterRole, Role]
#   help: remove the right, or accept it in an exception
#   bad: |
#     apiVersion: rbac.authorization.k8s.io/v1
#     kind: Role
#     metadata: {name: web}
#     rules:
#     - apiGroups: [apps]
#       resources: [deployments]
#       verbs: [create]
#   good: |
#     apiVersion: rbac.authorization.k8s.io/v1
#     kind: Role
#     metadata: {name: web}
#     rules:
#     - apiGroups: [apps]
#       resources: [deployments]
#       verbs: [get]
package trellis.rules.opinion.pod_creation

import data.trellis.rbac
import data.trellis.result

findings contains result.at(result.self, ["rules", index, "verbs"], "can create pods") if {
	rbac.built_in
	some index, rule in input.object.rules
	rbac.covers(rule.verbs, "create")
	some group, resources in _workloads
	rbac.covers(rule.apiGroups, group)
	some resource in resources
	rbac.covers(rule.resources, resource)
}

_workloads := {
	"": ["pods", "replicationcontrollers"],
	"apps": ["daemonsets", "deployments", "replicasets", "statefulsets"],
	"batch": ["cronjobs", "jobs"],
}
