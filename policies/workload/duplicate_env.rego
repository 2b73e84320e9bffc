# METADATA
# title: Environment variable set twice
# description: >-
#   The last value wins without a word, and an apply that removes one of the two can drop both. It is an error where
#   Helm 4, Flux or Argo CD applies the object on the server's side, which refuses it.
# custom:
#   id: workload/duplicate-env
#   severity: warning
#   kinds: [pod]
#   help: keep one of them
#   bad: |
#     containers:
#     - name: app
#       env:
#       - {name: LOG_LEVEL, value: info}
#       - {name: LOG_LEVEL, value: debug}
#   good: |
#     containers:
#     - name: app
#       env:
#       - {name: LOG_LEVEL, value: debug}
package trellis.rules.workload.duplicate_env

import data.trellis.apply
import data.trellis.pod
import data.trellis.result

findings contains _judged(result.at(container, ["env", index, "name"], sprintf("sets %v again", [name]))) if {
	some container in pod.containers
	variables := container.spec.env
	count({variable.name | some variable in variables}) < count(variables)

	# Sorting puts repeats side by side, so that a long list is not compared pair by pair.
	sorted := sort([[variable.name, position] | some position, variable in variables])
	some rank, [name, index] in sorted
	sorted[rank - 1][0] == name
}

# How the lists of a custom resource are merged is for its CRD to say.
_judged(finding) := finding if contains(input.object.apiVersion, ".")

else := apply.refused(finding)
