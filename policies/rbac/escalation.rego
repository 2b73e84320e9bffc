# METADATA
# title: Role that can gain more rights
# description: >-
#   Whoever may escalate or bind roles, impersonate others or run commands in pods can reach rights that the role
#   itself does not list.
# custom:
#   id: rbac/escalation
#   severity: warning
#   kinds: [Role, ClusterRole]
#   help: remove the right, or narrow it with resourceNames and accept it in an exception
#   bad: |
#     apiVersion: rbac.authorization.k8s.io/v1
#     kind: ClusterRole
#     metadata: {name: web}
#     rules:
#     - apiGroups: [""]
#       resources: [pods/exec]
#       verbs: [create]
#   good: |
#     apiVersion: rbac.authorization.k8s.io/v1
#     kind: ClusterRole
#     metadata: {name: web}
#     rules:
#     - apiGroups: [""]
#       resources: [pods/log]
#       verbs: [get]
package trellis.rules.rbac.escalation

import data.trellis.rbac
import data.trellis.result

findings contains result.at(result.self, ["rules", index, "verbs"], text) if {
	rbac.built_in
	some index, rule in input.object.rules
	powers := _verbs(rule) | _exec(rule)
	count(powers) > 0
	text := sprintf("may %s", [result.listed(powers)])
}

_targets := {
	"bind": {"clusterroles", "roles"},
	"escalate": {"clusterroles", "roles"},
	"impersonate": {"groups", "serviceaccounts", "uids", "users"},
}

_groups := {
	"bind": ["rbac.authorization.k8s.io"],
	"escalate": ["rbac.authorization.k8s.io"],
	"impersonate": ["", "authentication.k8s.io"],
}

# A rule with wildcards for both verbs and resources is left to rbac/wildcard.
_verbs(rule) := {verb |
	some verb, resources in _targets
	rbac.covers(rule.verbs, verb)
	some group in _groups[verb]
	rbac.covers(rule.apiGroups, group)
	some resource in resources
	_names(rule, verb, resource)
}

_names(rule, _, resource) if resource in rule.resources

_names(rule, verb, _) if {
	verb in rule.verbs
	"*" in rule.resources
}

# A WebSocket client opens its session with get.
_exec(rule) := {power |
	some resource in rule.resources
	power := _sessions[resource]
	rbac.covers(rule.apiGroups, "")
	rbac.allows(rule, ["create", "get"])
}

_sessions := {
	"*/attach": "attach to pods",
	"*/exec": "exec into pods",
	"pods/attach": "attach to pods",
	"pods/exec": "exec into pods",
}
