# METADATA
# title: Reference to a variable that is not defined
# description: >-
#   The kubelet leaves $(NAME) as it is unless the container has that variable, and a variable's value sees only those
#   before it. A name with small letters is taken for a shell's command, unless it nearly is a variable's.
# custom:
#   id: workload/undefined-variable
#   severity: warning
#   kinds: [pod]
#   help: define the variable under env before its first use, or write $$(NAME) to keep the text
#   bad: |
#     containers:
#     - name: app
#       args: [--id=$(POD_NAME)]
#   good: |
#     containers:
#     - name: app
#       args: [--id=$(POD_NAME)]
#       env:
#       - name: POD_NAME
#         valueFrom:
#           fieldRef: {fieldPath: metadata.name}
package trellis.rules.workload.undefined_variable

import data.trellis.pod
import data.trellis.result

findings contains result.at(container, variable.path, result.hinted(text, variable, "near_miss")) if {
	some variable in input.pod.unexpanded
	_is_meant(variable)
	label := sprintf("container %q", [variable.container])
	container := {"label": label, "name": variable.container, "path": pod.self.path}
	text := sprintf("uses the variable %s, which %s", [variable.name, _reason(variable)])
}

_is_meant(variable) if upper(variable.name) == variable.name

_is_meant(variable) if variable.later

# A shell's $(hostname) is no slip for HOSTNAME.
_is_meant(variable) if {
	contains(variable.name, "_")
	variable.near_miss
}

_reason(variable) := "it defines only later" if variable.later

else := "it does not define"
