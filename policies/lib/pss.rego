# METADATA
# description: What the rules of the Pod Security Standards share.
package trellis.pss

import data.trellis.pod
import data.trellis.result

_severity_by_level := {"privileged": "note", "restricted": "error"}

# METADATA
# description: Like result.at, with the severity that the Namespace's enforce label calls for.
at(subject, path, text) := object.union(result.at(subject, path, text), {"severity": severity}) if {
	severity := _severity_by_level[input.pod.enforce]
} else := result.at(subject, path, text)

# METADATA
# description: Like at, with edits that tighten the securityContext. They would only break a privileged container.
fixable(subject, path, text, edits) := at(subject, path, text) if {
	subject.spec.securityContext.privileged == true
} else := result.fixed(at(subject, path, text), "unsafe", edits)

# METADATA
# description: The pod has its own user namespace, for which the standards relax from Kubernetes 1.35.
user_namespace if {
	input.settings.kubernetes_minor >= 35
	pod.spec.hostUsers == false
}

# METADATA
# description: The capabilities that the baseline level lets a container add.
baseline_capabilities := {
	"AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "MKNOD",
	"NET_BIND_SERVICE", "SETFCAP", "SETGID", "SETPCAP", "SETUID", "SYS_CHROOT",
}

# METADATA
# description: The types of seccomp and AppArmor profile that confine a container.
confining_profiles := {"Localhost", "RuntimeDefault"}

# METADATA
# description: A finding for each container that sets a procMount other than the default.
unmasked_proc contains at(container, ["securityContext", "procMount"], sprintf("has procMount %v", [mount])) if {
	some container in pod.containers
	mount := container.spec.securityContext.procMount
	mount != "Default"
}
