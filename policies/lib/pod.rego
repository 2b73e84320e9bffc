# METADATA
# description: The pod template of any workload, and its containers as subjects of findings.
package trellis.pod

# METADATA
# description: The template, with its metadata and spec.
template := object.get(input.object, input.pod.path, {})

# METADATA
# description: The pod's spec.
spec := template.spec

# METADATA
# description: The pod as a subject.
self := {"label": "the pod", "name": "", "path": array.concat(input.pod.path, ["spec"]), "spec": spec}

# METADATA
# description: The template's metadata as a subject.
metadata := {
	"label": "the pod",
	"name": "",
	"path": array.concat(input.pod.path, ["metadata"]),
	"spec": object.get(template, "metadata", {}),
}

_lists := [
	["initContainers", "init container %q"],
	["containers", "container %q"],
	["ephemeralContainers", "ephemeral container %q"],
]

# METADATA
# description: Every init, regular and ephemeral container as a subject. Its `list` says which it is.
containers := [subject |
	some [list, format] in _lists
	is_array(spec[list])
	some index, container in spec[list]
	name := object.get(container, "name", "")
	subject := {
		"label": sprintf(format, [name]),
		"list": list,
		"name": name,
		"path": array.concat(self.path, [list, index]),
		"spec": container,
	}
]

# METADATA
# description: The containers that run as long as the pod does, sidecars included.
servers := [container |
	input.pod.long_running
	some container in containers
	_keeps_running(container)
]

_keeps_running(container) if container.list == "containers"

_keeps_running(container) if container.spec.restartPolicy == "Always"

# METADATA
# scope: document
# description: A missing setting is really missing, because nothing else completes the template.
default complete := true

complete := false if input.pod.partial

# METADATA
# description: The containers, for rules about missing settings. A partial template has none.
complete_containers := [container | complete; some container in containers]

# METADATA
# description: The containers that have no limit for the resource. A LimitRange that has a default may supply one.
unlimited(resource) := [container |
	not spec.resources.limits[resource]
	not resource in object.get(input.pod, "default_requests", [])
	some container in complete_containers
	container.list != "ephemeralContainers"
	not container.spec.resources.limits[resource]
]

_handlers := [
	["livenessProbe", ["livenessProbe"]],
	["readinessProbe", ["readinessProbe"]],
	["startupProbe", ["startupProbe"]],
	["postStart hook", ["lifecycle", "postStart"]],
	["preStop hook", ["lifecycle", "preStop"]],
]

_actions := ["httpGet", "tcpSocket"]

# METADATA
# description: The httpGet and tcpSocket actions of all probes and hooks, with their paths below the container.
network_handlers := [{"container": container, "name": name, "path": array.concat(path, [action]), "spec": found} |
	some container in containers
	some [name, path] in _handlers
	handler := object.get(container.spec, path, null)
	some action in _actions
	found := handler[action]
]

# METADATA
# description: The port is given by name. A quoted number is not, and the API server rejects it.
is_port_name(port) if trim(port, "0123456789") != ""

# METADATA
# description: The pod and its containers, which is everything that can have a securityContext.
subjects := array.concat([self], containers)

# METADATA
# description: A field of the securityContext as it holds for a container, its own or else the pod's.
effective(container, field) := value if {
	value := container.spec.securityContext[field]
} else := spec.securityContext[field]

# METADATA
# description: The pod declares that it runs on Windows.
windows if spec.os.name == "windows"

# METADATA
# scope: document
# description: A service account token is mounted. The pod decides, else its ServiceAccount.
mounts_token if {
	complete
	object.get(spec, "automountServiceAccountToken", object.get(input.pod, "account_automount", true)) == true
}

mounts_token if spec.automountServiceAccountToken == true
