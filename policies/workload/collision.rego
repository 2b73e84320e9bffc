# METADATA
# title: Two parts of a pod that claim the same thing
# description: >-
#   The containers of a pod share one network, so only one can listen on a port, and a Service that asks for a port
#   by name gets the first. Of two files at one path of a volume, only one is written.
# custom:
#   id: workload/collision
#   severity: warning
#   kinds: [pod]
#   help: give each its own port, name or path
#   bad: |
#     containers:
#     - name: app
#       ports: [{containerPort: 8080}]
#     - name: proxy
#       image: registry.example/proxy:2.0
#       ports: [{containerPort: 8080}]
#   good: |
#     containers:
#     - name: app
#       ports: [{containerPort: 8080}]
#     - name: proxy
#       image: registry.example/proxy:2.0
#       ports: [{containerPort: 8443}]
package trellis.rules.workload.collision

import data.trellis.pod
import data.trellis.result

findings contains result.at(later.container, ["ports", later.index, "containerPort"], text) if {
	some [earlier, later] in _repeats(_ports, "number")
	text := sprintf("declares port %v, as %s does", [later.number[0], earlier.container.label])
}

# Without a Service the name may be meant for a PodMonitor, which scrapes each port that has it.
findings contains result.at(later.container, ["ports", later.index, "name"], text) if {
	some [earlier, later] in _repeats(_ports, "name")
	earlier.number != later.number
	services := {traffic.service | some traffic in input.pod.traffic; traffic.port == later.name[0]}
	text := sprintf(
		"names a port %q, as %s does, so Service %q reaches only one of them",
		[later.name[0], earlier.container.label, min(services)],
	)
}

findings contains result.at(pod.self, array.concat(["volumes", index], later.at), text) if {
	some index, volume in pod.spec.volumes
	files := _files(volume)
	count(files) > 1

	# Sorting puts a path right before those that start with it.
	sorted := sort([[concat("", [trim_right(file.name, "/"), "/"]), position] | some position, file in files])
	some rank, [name, position] in sorted
	startswith(name, sorted[rank - 1][0])
	later := files[position]
	not _is_refused(files[sorted[rank - 1][1]], later)
	text := sprintf("has two files at or below one path in the volume %q", [object.get(volume, "name", "")])
}

_ports := [entry |
	count(pod.servers) > 1
	some container in pod.servers
	some index, port in container.spec.ports
	protocol := object.get(port, "protocol", "TCP")
	entry := {
		"container": container,
		"index": index,
		"name": [object.get(port, "name", ""), protocol],
		"number": [port.containerPort, protocol],
	}
]

# The pairs of ports in different containers that agree in the field.
_repeats(ports, field) := [[earlier, later] |
	count(ports) > 1
	sorted := sort([[port[field], position] | some position, port in ports])
	some rank, [value, position] in sorted
	sorted[rank - 1][0] == value
	earlier := ports[sorted[rank - 1][1]]
	later := ports[position]
	earlier.container.path != later.container.path
]

_files(volume) := [file |
	some position, source in volume.projected.sources
	some file in _files_of(source, ["projected", "sources", position])
] if {
	volume.projected
} else := _files_of(volume, [])

_files_of(source, at) := [{"at": array.concat(at, ["serviceAccountToken", "path"]), "name": name}] if {
	name := source.serviceAccountToken.path
} else := [{"at": array.concat(at, [type, "items", index, "path"]), "name": item.path} |
	some type in ["configMap", "downwardAPI", "secret"]
	some index, item in source[type].items
]

# The API server refuses equal items in a projected volume.
_is_refused(earlier, later) if {
	earlier.name == later.name
	earlier.at[4] == "items"
	later.at[4] == "items"
}
