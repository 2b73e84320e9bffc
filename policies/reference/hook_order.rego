# METADATA
# title: Hook that needs what is installed after it
# description: >-
#   Helm waits for a pre-install Job or Pod before it creates the chart's ordinary objects and the hooks of a greater
#   weight, so the first install times out. Among hooks of one weight Helm goes by name, and Argo CD does not, so that
#   case is a warning.
# custom:
#   id: reference/hook-order
#   severity: error
#   kinds: [Job, Pod]
#   help: make what it needs a pre-install hook with a lower helm.sh/hook-weight
#   bad: |
#     apiVersion: v1
#     kind: ServiceAccount
#     metadata:
#       name: migrate
#     ---
#     apiVersion: batch/v1
#     kind: Job
#     metadata:
#       name: migrate
#       annotations: {helm.sh/hook: pre-install}
#     spec:
#       template:
#         spec:
#           serviceAccountName: migrate
#           restartPolicy: Never
#           containers:
#           - {name: app, image: registry.example/web:1.4.2}
#   good: |
#     apiVersion: v1
#     kind: ServiceAccount
#     metadata:
#       name: migrate
#       annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: "-1"}
#     ---
#     apiVersion: batch/v1
#     kind: Job
#     metadata:
#       name: migrate
#       annotations: {helm.sh/hook: pre-install}
#     spec:
#       template:
#         spec:
#           serviceAccountName: migrate
#           restartPolicy: Never
#           containers:
#           - {name: app, image: registry.example/web:1.4.2}
package trellis.rules.reference.hook_order

import data.trellis.result

findings contains _weighed(result.at(result.self, late.path, text), late.order) if {
	some late in input.references.late
	text := sprintf("is a pre-install hook and needs %s, which %s", [late.target, _reasons[late.order]])
}

_reasons := {
	"name": "has the same weight and comes after it by name",
	"ordinary": "is no such hook and is created after it",
	"weight": "has a greater weight and is created after it",
}

_weighed(finding, "name") := object.union(finding, {"severity": "warning"})

_weighed(finding, order) := finding if order != "name"
