# METADATA
# title: List repeats a key
# description: >-
#   Ports, pull secrets, host aliases and some other lists are merged by a key. A client-side apply that changes one of
#   two items with the same key can drop or mix up both. It is an error where Helm 4, Flux or Argo CD applies the object
#   on the server's side, which refuses it.
# custom:
#   id: workload/repeated-key
#   severity: warning
#   help: keep one of them, or merge the two into one
#   bad: |
#     containers:
#     - name: app
#       ports:
#       - {name: http, containerPort: 8080}
#       - {name: metrics, containerPort: 8080}
#   good: |
#     containers:
#     - name: app
#       ports:
#       - {name: http, containerPort: 8080}
package trellis.rules.workload.repeated_key

import data.trellis.apply

findings contains apply.refused({"message": message, "path": repeat.path}) if {
	some repeat in input.apply.repeats
	message := sprintf("this item has the same %s as %s[%d]", [_key(repeat), repeat.list, repeat.first])
}

_key(repeat) := "containerPort and protocol" if repeat.key == "containerPort"

else := object.get(repeat, "key", "value")
