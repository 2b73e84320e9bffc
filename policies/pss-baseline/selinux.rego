# METADATA
# title: Custom SELinux user, role or type
# description: >-
#   An SELinux user or role, or a type that is not meant for containers, can lift the confinement that keeps a
#   container from the node.
# custom:
#   id: pss-baseline/selinux
#   severity: error
#   kinds: [pod]
#   help: set only level, or use a container type such as container_t
#   bad: |
#     securityContext:
#       seLinuxOptions: {type: spc_t}
#   good: |
#     securityContext:
#       seLinuxOptions: {level: "s0:c1,c2"}
package trellis.rules.pss_baseline.selinux

import data.trellis.pod
import data.trellis.pss

findings contains pss.at(subject, ["securityContext", "seLinuxOptions", field], text) if {
	some subject in pod.subjects
	some field, value in subject.spec.securityContext.seLinuxOptions
	value != ""
	_forbidden(field, value)
	text := sprintf("sets the SELinux %s %v", [field, value])
}

_forbidden("user", _)

_forbidden("role", _)

_forbidden("type", value) if input.settings.kubernetes_minor < object.get(_allowed_since, value, 999)

_allowed_since := {"container_engine_t": 31, "container_init_t": 0, "container_kvm_t": 0, "container_t": 0}
