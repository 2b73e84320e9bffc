# METADATA
# title: Secret read through the environment
# description: >-
#   Child processes and crash reports get the whole environment, and a variable does not follow a change to its
#   Secret.
# custom:
#   id: opinion/secret-as-env
#   severity: warning
#   profiles: [none]
#   kinds: [pod]
#   help: mount the Secret, and read the file
#   bad: |
#     containers:
#     - name: app
#       envFrom:
#       - secretRef: {name: db, optional: true}
#   good: |
#     containers:
#     - name: app
#       volumeMounts: [{name: db, mountPath: /secrets/db}]
#     volumes:
#     - name: db
#       secret: {secretName: db, optional: true}
package trellis.rules.opinion.secret_as_env

import data.trellis.pod
import data.trellis.result

findings contains result.at(container, ["env", index, "valueFrom"], "reads a variable from a Secret") if {
	some container in pod.containers
	some index, variable in container.spec.env
	variable.valueFrom.secretKeyRef
}

findings contains result.at(container, ["envFrom", index], "reads its variables from a Secret") if {
	some container in pod.containers
	some index, source in container.spec.envFrom
	source.secretRef
}
