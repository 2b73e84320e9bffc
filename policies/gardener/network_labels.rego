# METADATA
# title: Network label that opens nothing
# description: >-
#   Gardener denies all traffic and opens it for pods with certain labels. A misspelt label, or any value but
#   allowed, opens nothing, and without to-dns no name resolves.
# custom:
#   id: gardener/network-labels
#   severity: warning
#   profiles: [gardener]
#   kinds: [pod]
#   help: spell the label as Gardener does, with the value allowed, and add networking.gardener.cloud/to-dns
#   bad: |
#     spec:
#       template:
#         metadata:
#           labels:
#             networking.gardener.cloud/to-runtime-apiserver: "true"
#   good: |
#     spec:
#       template:
#         metadata:
#           labels:
#             networking.gardener.cloud/to-dns: allowed
#             networking.gardener.cloud/to-runtime-apiserver: allowed
package trellis.rules.gardener.network_labels

import data.trellis.pod
import data.trellis.result

_fixed := "networking.gardener.cloud/"

_derived := "networking.resources.gardener.cloud/"

_fixed_names := {
	"from-prometheus", "from-seed", "to-apiserver", "to-blocked-cidrs", "to-dns", "to-kubelet",
	"to-private-networks", "to-public-networks", "to-runtime-apiserver", "to-seed-apiserver", "to-shoot-networks",
}

_labels[key] := value if {
	some key, value in pod.metadata.spec.labels
	strings.any_prefix_match(key, [_fixed, _derived])
}

findings contains result.at(pod.metadata, ["labels", key], text) if {
	some key, value in _labels
	text := sprintf("has the label %s, %s", [key, _problem(key, value)])
}

findings contains result.at(pod.metadata, ["labels"], "has network labels, but not to-dns") if {
	count(_labels) > 0
	not "networking.gardener.cloud/to-dns" in object.keys(_labels)
	not _open_egress
}

_open_egress if {
	some policy in input.pod.network_policies
	policy.open_egress
}

# An extension may bring a policy and a label of its own.
_selected(key) if {
	some policy in input.pod.network_policies
	key in policy.labels
}

_problem(key, value) := "which no network policy selects" if {
	_malformed(key)
	not _selected(key)
} else := "whose value must be allowed" if {
	value != "allowed"
}

_malformed(key) if {
	startswith(key, _fixed)
	not trim_prefix(key, _fixed) in _fixed_names
}

_malformed(key) if {
	startswith(key, _derived)
	not regex.match(`^to-[a-z0-9][-a-z0-9]*$`, trim_prefix(key, _derived))
}

# A port without its protocol, or the reverse. A name of 63 characters may end in a hash.
_malformed(key) if {
	startswith(key, _derived)
	count(trim_prefix(key, _derived)) < 63
	regex.match(`-(tcp|udp|[0-9]+)$`, key)
	not regex.match(`-(tcp|udp|sctp)-[-a-z0-9]+$`, key)
}
