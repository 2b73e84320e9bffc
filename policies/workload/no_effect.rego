# METADATA
# title: Setting that does nothing
# description: >-
#   The API server accepts the setting, mostly with a warning, and then it does not do what it says: a spread or an
#   affinity without a selector counts no pods, and a headless Service has no address to keep sessions on.
# custom:
#   id: workload/no-effect
#   severity: warning
#   kinds: [pod, MutatingWebhookConfiguration, ResourceQuota, Service, ValidatingWebhookConfiguration]
#   help: add what the setting needs, or remove it
#   bad: |
#     topologySpreadConstraints:
#     - maxSkew: 1
#       topologyKey: kubernetes.io/hostname
#       whenUnsatisfiable: ScheduleAnyway
#   good: |
#     topologySpreadConstraints:
#     - maxSkew: 1
#       topologyKey: kubernetes.io/hostname
#       whenUnsatisfiable: ScheduleAnyway
#       labelSelector:
#         matchLabels: {app: web}
package trellis.rules.workload.no_effect

import data.trellis.pod
import data.trellis.result

findings contains result.at(pod.self, ["topologySpreadConstraints", index], text) if {
	pod.complete
	some index, constraint in pod.spec.topologySpreadConstraints
	not constraint.labelSelector
	text := "has a spread constraint without a labelSelector, which counts no pods"
}

findings contains result.at(pod.self, ["affinity", family, strength, index], text) if {
	some family, strengths in pod.spec.affinity
	family != "nodeAffinity"
	some strength, entries in strengths
	some index, entry in entries
	term := object.get(entry, "podAffinityTerm", entry)
	term.topologyKey
	not term.labelSelector
	text := sprintf("has a %s term without a labelSelector, which matches no pods", [family])
}

findings contains result.at(pod.self, path, "prefers nodes by a value that no label can have") if {
	some index, entry in pod.spec.affinity.nodeAffinity[_preferred]
	some position, expression in entry.preference.matchExpressions
	some rank, value in expression.values
	is_string(value)
	not regex.match(`^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$`, value)
	path := ["affinity", "nodeAffinity", _preferred, index, "preference", "matchExpressions", position, "values", rank]
}

findings contains result.at(container, ["ports", index, "hostIP"], "has a hostIP without a hostPort") if {
	not pod.spec.hostNetwork
	some container in pod.containers
	some index, port in container.spec.ports
	port.hostIP != ""
	port.containerPort
	object.get(port, "hostPort", 0) == 0
}

findings contains result.at(pod.self, ["imagePullSecrets", index], "has an image pull secret without a name") if {
	some index, secret in pod.spec.imagePullSecrets
	secret in [{}, {"name": ""}]
}

findings contains result.at(pod.self, ["volumes", index, "projected", "sources", position], text) if {
	some index, volume in pod.spec.volumes
	some position, source in volume.projected.sources
	source == {}
	text := "has an empty source in a projected volume"
}

findings contains result.at(pod.self, ["serviceAccount"], "has a serviceAccount that serviceAccountName overrides") if {
	pod.spec.serviceAccount != pod.spec.serviceAccountName
	not "" in [pod.spec.serviceAccount, pod.spec.serviceAccountName]
}

findings contains result.at(pod.self, ["terminationGracePeriodSeconds"], text) if {
	_is_negative(pod.spec.terminationGracePeriodSeconds)
	text := "has a negative grace period, which counts as one second"
}

findings contains result.at(result.self, ["spec", "revisionHistoryLimit"], text) if {
	input.object.kind == "StatefulSet"
	_is_negative(input.object.spec.revisionHistoryLimit)
	text := "has a negative revisionHistoryLimit, which limits nothing"
}

findings contains result.at(result.self, ["spec", field], sprintf("ignores %s, because it %s", [field, reason])) if {
	input.object.kind == "Service"
	input.object.apiVersion == "v1"
	some [field, reason] in _ignored_by_service
	not input.object.spec[field] in ["", "None", []]
	input.object.spec[field]
}

findings contains result.at(result.self, ["spec", "hard", name], text) if {
	some name, amount in input.object.spec.hard
	name in {"cpu", "memory", "requests.cpu", "requests.memory"}
	limit := sprintf("limits.%s", [trim_prefix(name, "requests.")])
	units.parse(sprintf("%v", [amount])) > units.parse(sprintf("%v", [input.object.spec.hard[limit]]))
	text := sprintf("allows more %s than %s, and no pod may request more than its limit", [name, limit])
}

findings contains result.at(result.self, ["webhooks", index, "rules", position, "resources", rank], text) if {
	input.settings.kubernetes_minor >= 37
	some index, webhook in input.object.webhooks
	some position, rule in webhook.rules
	some rank, resource in rule.resources
	_group_of_review[resource] in rule.apiGroups
	text := sprintf("asks for %s, which webhooks do not get since Kubernetes 1.37", [resource])
}

_preferred := "preferredDuringSchedulingIgnoredDuringExecution"

_is_negative(value) if {
	value < 0
	is_number(value)
}

_ignored_by_service contains [field, "is headless"] if {
	input.object.spec.clusterIP == "None"
	some field in ["externalIPs", "loadBalancerIP", "sessionAffinity"]
}

_ignored_by_service contains ["externalIPs", "is of type ExternalName"] if input.object.spec.type == "ExternalName"

_ignored_by_service contains ["externalName", "is not of type ExternalName"] if {
	input.object.spec.externalName
	object.get(input.object.spec, "type", "") in {"", "ClusterIP", "LoadBalancer", "NodePort"}
}

_group_of_review := {
	"localsubjectaccessreviews": "authorization.k8s.io",
	"selfsubjectaccessreviews": "authorization.k8s.io",
	"selfsubjectreviews": "authentication.k8s.io",
	"selfsubjectrulesreviews": "authorization.k8s.io",
	"subjectaccessreviews": "authorization.k8s.io",
	"tokenreviews": "authentication.k8s.io",
}
