# METADATA
# title: Image that is not always pulled
# description: >-
#   With Always, the registry checks the pod's credentials at each start, and a tag that has moved is followed. In
#   return no pod starts while the registry is down.
# custom:
#   id: opinion/pull-policy
#   severity: warning
#   profiles: [none]
#   kinds: [pod]
#   help: set imagePullPolicy to Always
#   bad: |
#     containers:
#     - name: app
#       imagePullPolicy: IfNotPresent
#   good: |
#     containers:
#     - name: app
#       imagePullPolicy: Always
package trellis.rules.opinion.pull_policy

import data.trellis.pod
import data.trellis.result

findings contains result.at(container, ["imagePullPolicy"], "does not always pull its image") if {
	some container in pod.complete_containers
	not _always_pulls(container.spec)
}

_always_pulls(container) if container.imagePullPolicy == "Always"

# It is the default for latest, and for an image with neither a tag nor a digest.
_always_pulls(container) if {
	not container.imagePullPolicy
	regex.match(`:latest(@|$)|(^|/)[^:/@]+$`, container.image)
}
