# METADATA
# description: Gardener's high-availability keys, and which components they are for.
package trellis.gardener

import data.trellis.pod

# METADATA
# description: The start of every label and annotation that the HA webhook reads.
prefix := "high-availability-config.resources.gardener.cloud/"

# METADATA
# description: The label that says whether a component is a controller or a server.
type_label := concat("", [prefix, "type"])

# METADATA
# description: The label that hides an object from the webhook.
skip_label := concat("", [prefix, "skip"])

_observability_roles := {"logging", "monitoring", "observability"}

# METADATA
# scope: document
# description: The workload is for monitoring or logging, which Gardener runs with one replica and no type.
observability if input.object.metadata.labels["gardener.cloud/role"] in _observability_roles

observability if pod.template.metadata.labels["gardener.cloud/role"] in _observability_roles
