# METADATA
# title: Refused by a quota or a LimitRange
# description: >-
#   The API server accepts a workload whose pods or claims a ResourceQuota or a LimitRange then refuses, so that it
#   never starts or stays below its replicas. It is a warning where only a rollout's extra pods do not fit, and where
#   the two may not be in one namespace or something out of sight may change the values.
# custom:
#   id: workload/quota
#   severity: error
#   kinds: [pod, PersistentVolumeClaim, ResourceQuota]
#   help: change the requests and limits, or what the namespace allows
#   bad: |
#     apiVersion: v1
#     kind: ResourceQuota
#     metadata: {name: small}
#     spec:
#       hard: {pods: 1}
#   good: |
#     apiVersion: v1
#     kind: ResourceQuota
#     metadata: {name: small}
#     spec:
#       hard: {pods: 3}
package trellis.rules.workload.quota

import data.trellis.result

findings contains _weighed(finding, breach) if {
	some breach in input.admission.breaches
	finding := result.at(_subject(breach), breach.path, _breach_text(breach))
}

findings contains _weighed(object.union(finding, {"help": help}), omission) if {
	some omission in input.admission.omissions
	missing := [sprintf("%s %s", [concat(" or ", omission[list]), field]) |
		some [list, field] in [["requests", "request"], ["limits", "limit"]]
	]
	text := sprintf("has no %s, so ResourceQuota %q refuses the pod", [concat(" and no ", missing), omission.quota])
	finding := result.at(_subject(omission), omission.path, text)
	help := "set them in every container, init containers too, or add a LimitRange with defaults"
}

findings contains _weighed(result.at(result.self, _floor_path(need), text), need) if {
	some need in input.admission.floors
	text := sprintf("does not fit into ResourceQuota %q: %s %s", [need.quota, _floor_needs(need), _amounts(need)])
}

findings contains object.union(result.at(result.self, ["spec", "strategy"], text), advice) if {
	some surge in input.admission.surges
	text := sprintf(
		"%s ResourceQuota %q has no room for its surge: with %d more, the namespace's pods need %s",
		[_surge_outcome(surge), surge.quota, surge.pods, _amounts(surge)],
	)
	advice := {"help": "raise the quota, or set maxSurge to 0 and let a pod be unavailable", "severity": "warning"}
}

findings contains _weighed(result.at(result.self, path, text), input.overdraft) if {
	path := ["spec", "hard", input.overdraft.excesses[0].key]
	text := sprintf(
		"cannot hold the %d workloads and claims of its namespace: with their fewest replicas they need %s",
		[input.overdraft.objects, _amounts(input.overdraft)],
	)
}

_weighed(finding, fact) := finding if fact.certain

else := object.union(finding, {"severity": "warning"})

_subject(fact) := {"label": sprintf(format, [fact.container]), "name": fact.container, "path": []} if {
	format := _container_label(fact.path)
	fact.container
} else := {"label": sprintf("the %s", [object.get(fact, "of", "pod")]), "name": "", "path": []}

_container_label(path) := "init container %q" if "initContainers" in path

else := "container %q"

_breach_text(breach) := sprintf("has no %s %s, which LimitRange %q demands", [
	breach.resource, breach.field,
	breach.range,
]) if {
	breach.reason == "unset"
} else := sprintf(_formats[breach.reason], [breach.resource, breach.field, breach.value, breach.range, breach.bound])

_formats := {
	"container_defaults": "has a %s %s of %s, and the defaults of LimitRange %q make its containers need %s",
	"default_limit": "has a %s %s of %s, which does not go with the limit that LimitRange %q fills in, %s",
	"max": "comes to a %s %s of %s, and LimitRange %q allows at most %s",
	"min": "comes to a %s %s of %s, and LimitRange %q demands at least %s",
	"ratio": "comes to a %s %s of %s times its request, and LimitRange %q allows at most %s times",
}

_floor_path(need) := ["spec", "replicas"] if need.pods > 1

else := array.concat(object.get(input, ["pod", "path"], []), ["spec"])

_floor_needs(need) := sprintf("its %d pods need", [need.pods]) if need.pods > 1

else := "one pod needs" if input.pod

else := "it needs"

_surge_outcome(surge) := "cannot be updated: no pod may stop first, and" if surge.stuck

else := "is updated slowly, with refused pods, since"

_amounts(need) := concat(", ", [sprintf("%s of %s (the quota has %s)", [excess.needed, excess.key, excess.hard]) |
	some excess in need.excesses
])
