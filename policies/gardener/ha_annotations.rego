# METADATA
# title: High-availability setting that is misread
# description: >-
#   Gardener's webhook denies a replica count that is no integer, takes an unknown boolean for false, keeps spaces
#   in zone names, and skips an object whatever the skip label says.
# custom:
#   id: gardener/ha-annotations
#   severity: warning
#   profiles: [gardener]
#   kinds: [Deployment, StatefulSet, HorizontalPodAutoscaler, Namespace]
#   help: use a value that the webhook reads as meant
#   bad: |
#     metadata:
#       annotations:
#         high-availability-config.resources.gardener.cloud/host-spread: "yes"
#   good: |
#     metadata:
#       annotations:
#         high-availability-config.resources.gardener.cloud/host-spread: "true"
package trellis.rules.gardener.ha_annotations

import data.trellis.gardener
import data.trellis.result

findings contains result.at(result.self, ["metadata", field, key], text) if {
	some field in _fields
	some key, value in input.object.metadata[field]
	startswith(key, gardener.prefix)
	is_string(value)
	name := trim_prefix(key, gardener.prefix)
	text := sprintf("has %s %q, which %s", [name, value, _problem(field, name, value)])
}

_fields := ["annotations", "labels"]

_field_of := {
	"consider": "labels",
	"failure-tolerance-type": "annotations",
	"host-spread": "annotations",
	"replicas": "annotations",
	"skip": "labels",
	"type": "labels",
	"zone-pinning": "annotations",
	"zones": "annotations",
}

_falses := {"0", "f", "F", "false", "False", "FALSE"}

_booleans := _falses | {"1", "t", "T", "true", "True", "TRUE"}

_problem(field, name, _) := sprintf("is read only from %s", [_field_of[name]]) if _field_of[name] != field

_problem("annotations", "replicas", value) := "is no count, so the object is denied" if {
	not regex.match(`^(\+?[0-9]{1,9})?$`, value)
}

_problem("annotations", name, value) := "is read as false" if {
	name in {"host-spread", "zone-pinning"}
	not value in _booleans
}

_problem("annotations", "zones", value) := "keeps the spaces as part of the names" if regex.match(`\s`, value)

_problem("annotations", "failure-tolerance-type", value) := "acts as node" if not value in {"", "node", "zone"}

_problem("labels", "skip", value) := "skips the webhook all the same" if value in (_falses | {"no", "off"})

_problem("labels", "consider", value) := "is read as false" if not value in (_falses | {"true"})
