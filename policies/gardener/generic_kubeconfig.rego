# METADATA
# title: Incomplete generic kubeconfig
# description: >-
#   The generic kubeconfig names its token file by a fixed path, so it works only when both Secrets are projected
#   there.
# custom:
#   id: gardener/generic-kubeconfig
#   severity: warning
#   profiles: [gardener]
#   kinds: [pod]
#   help: >-
#     project the generic kubeconfig and the shoot-access Secret into one volume, mounted read-only at
#     /var/run/secrets/gardener.cloud/shoot/generic-kubeconfig
#   bad: |
#     containers:
#     - name: app
#       volumeMounts:
#       - name: kubeconfig
#         mountPath: /var/run/secrets/gardener.cloud/shoot/generic-kubeconfig
#     volumes:
#     - name: kubeconfig
#       projected:
#         sources:
#         - secret:
#             name: generic-token-kubeconfig
#             items: [{key: kubeconfig, path: kubeconfig}]
#   good: |
#     containers:
#     - name: app
#       volumeMounts:
#       - name: kubeconfig
#         mountPath: /var/run/secrets/gardener.cloud/shoot/generic-kubeconfig
#         readOnly: true
#     volumes:
#     - name: kubeconfig
#       projected:
#         sources:
#         - secret:
#             name: generic-token-kubeconfig
#             items: [{key: kubeconfig, path: kubeconfig}]
#         - secret:
#             name: shoot-access-web
#             items: [{key: token, path: token}]
package trellis.rules.gardener.generic_kubeconfig

import data.trellis.pod
import data.trellis.result

_mount_path := "/var/run/secrets/gardener.cloud/shoot/generic-kubeconfig"

_sources := {"generic-token-kubeconfig": "the generic kubeconfig Secret", "shoot-access-": "a shoot-access Secret"}

_volumes contains [index, volume] if {
	some index, volume in pod.spec.volumes
	volume.name == "kubeconfig"
	some prefix, _ in _sources
	_projects(volume, prefix)
}

_projects(volume, prefix) if {
	some source in volume.projected.sources
	startswith(source.secret.name, prefix)
}

_mounts contains [container, index, mount] if {
	count(_volumes) > 0
	some container in pod.containers
	some index, mount in container.spec.volumeMounts
	mount.name == "kubeconfig"
}

findings contains result.at(pod.self, ["volumes", index, "projected", "sources"], text) if {
	some [index, volume] in _volumes
	some prefix, source in _sources
	not _projects(volume, prefix)
	text := sprintf("has a kubeconfig volume without %s", [source])
}

findings contains result.at(pod.self, ["volumes", index, "name"], "mounts its kubeconfig volume in no container") if {
	count(_mounts) == 0
	some [index, _] in _volumes
}

findings contains result.at(container, ["volumeMounts", index, "readOnly"], "mounts the kubeconfig writable") if {
	some [container, index, mount] in _mounts
	not mount.readOnly
}

findings contains result.at(container, ["volumeMounts", index, "mountPath"], text) if {
	some [container, index, mount] in _mounts
	trim_right(mount.mountPath, "/") != _mount_path
	text := "mounts the kubeconfig where its token is not found"
}
